/** @type {(holder: object, skipped: string[]) => void} */
function makeEnumerable(holder, skipped) {
  for (const name of Object.getOwnPropertyNames(holder)) {
    if (!skipped.includes(name)) Object.defineProperty(holder, name, { enumerable: true });
  }
}

/**
 * Makes a class look as https://webidl.spec.whatwg.org/#interface-prototype-object has it: its members are enumerable,
 * and it has its `[object Name]` tag and its constants.
 * @param {Function} type
 * @param {Record<string, number>} [constants]
 */
function defineInterface(type, constants = {}) {
  makeEnumerable(type, ['length', 'name', 'prototype']);
  makeEnumerable(type.prototype, ['constructor']);
  Object.defineProperty(type.prototype, Symbol.toStringTag, { value: type.name, configurable: true });
  for (const name of Object.keys(constants)) {
    Object.defineProperty(type, name, { value: constants[name], enumerable: true });
    Object.defineProperty(type.prototype, name, { value: constants[name], enumerable: true });
  }
}

module.exports = { defineInterface };
