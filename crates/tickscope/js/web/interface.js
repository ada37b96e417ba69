const { host } = require('native:loop');

/** @type {(holder: object, skipped: string[]) => void} */
function makeEnumerable(holder, skipped) {
  for (const name of Object.getOwnPropertyNames(holder)) {
    if (!skipped.includes(name)) Object.defineProperty(holder, name, { enumerable: true });
  }
}

/**
 * Makes a class look as https://webidl.spec.whatwg.org/#interface-prototype-object has it: its members are enumerable,
 * and it has its `[object Name]` tag and its constants. Call it once, after the class has got its members.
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
  if (host === 'chromium') require('./absent.js').completeInterface(type);
}

module.exports = { defineInterface };
