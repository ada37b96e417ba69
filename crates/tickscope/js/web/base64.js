// https://html.spec.whatwg.org/#atob

const { fromBase64, toBase64 } = require('native:web');
const { checkArguments, domException } = require('./idl.js');

/** @param {string} text */
function btoa(text) {
  checkArguments(arguments.length, 1, 'btoa');
  return (
    toBase64(`${text}`) ?? refuse('The string to be encoded contains characters outside of the Latin1 range.')
  );
}

/** @param {string} text */
function atob(text) {
  checkArguments(arguments.length, 1, 'atob');
  return fromBase64(`${text}`) ?? refuse('The string to be decoded is not correctly encoded.');
}

/** @param {string} message @returns {never} */
function refuse(message) {
  throw domException('InvalidCharacterError', message);
}

/** @global atob btoa */
module.exports = { atob, btoa };
