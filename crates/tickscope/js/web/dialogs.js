// Dialogs are shown on stderr, and the user presses OK at once.

const { print } = require('native:loop');

/** @param {unknown[]} args */
function alert(...args) {
  print('stderr', `[alert] ${args.length ? args[0] : ''}`);
}

function confirm(message = '') {
  print('stderr', `[confirm] ${message}`);
  return true;
}

function prompt(message = '', answer = '') {
  print('stderr', `[prompt] ${message}`);
  return `${answer}`;
}

/** @global alert confirm prompt */
module.exports = { alert, confirm, prompt };
