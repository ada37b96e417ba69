const { reportException } = require('native:loop');
const { checkArguments } = require('./idl.js');

/** @param {unknown} error */
function reportError(error) {
  checkArguments(arguments.length, 1, 'reportError');
  reportException(error);
}

/** @global reportError */
module.exports = { reportError };
