// The one way to say that a real host has something which tickscope lacks, so that a test runner hears of it.

/** @type {((what: string) => void)[]} */
const listeners = [];

/** The message for the error that the caller is about to throw. @param {string} what */
function lacking(what) {
  for (const listener of listeners) listener(what);
  return `tickscope doesn't supply ${what}`;
}

/** As `lacking`, with a note for a program that catches the error. @param {string} what */
function noteLacking(what) {
  const message = lacking(what);
  require('native:loop').notice(message);
  return message;
}

module.exports = { lacking, listeners, noteLacking };
