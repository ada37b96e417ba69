// https://w3c.github.io/IndexedDB/#key-path-construct

const { define } = require('../web/deserialize.js');
const { domException } = require('../web/idl.js');
const { interfaceOf } = require('../web/serialize.js');

/** @typedef {string | string[]} KeyPath */

const NAME = /^[\p{ID_Start}$_][\p{ID_Continue}$\u200c\u200d]*$/u;
const FILE_MEMBERS = ['size', 'type', 'name', 'lastModified'];

/** What a key path gives for a value that lacks it. */
const MISSING = Symbol('missing');

/** @type {(value: any) => KeyPath} Web IDL's conversion, which also copies a list. */
const toKeyPath = (value) =>
  Object(value) === value && value[Symbol.iterator] ? Array.from(value, (part) => `${part}`) : `${value}`;

/** @param {KeyPath} path */
function checkKeyPath(path) {
  const isValid = (/** @type {string} */ part) =>
    part === '' || part.split('.').every((name) => NAME.test(name));
  if (typeof path === 'string' ? isValid(path) : path.length && path.every(isValid)) return;
  throw domException('SyntaxError', 'The keyPath option is not a valid key path.');
}

/** @type {(value: any, path: KeyPath) => unknown} https://w3c.github.io/IndexedDB/#evaluate-a-key-path-on-a-value */
function evaluate(value, path) {
  if (typeof path !== 'string') {
    const parts = Array.from(path, (part) => evaluate(value, part));
    return parts.includes(MISSING) ? MISSING : parts;
  }
  for (const name of path ? path.split('.') : []) {
    const isThere =
      Object(value) === value
        ? Object.hasOwn(value, name) || (FILE_MEMBERS.includes(name) && isBlob(value))
        : typeof value === 'string' && name === 'length';
    if (!isThere) return MISSING;
    value = value[name];
  }
  return value;
}

/** @param {object} value */
const isBlob = (value) => ['Blob', 'File'].includes(interfaceOf(value) ?? '');

/** @type {(value: any, path: string) => boolean} https://w3c.github.io/IndexedDB/#check-that-a-key-could-be-injected-into-a-value */
function canInject(value, path) {
  for (const name of path.split('.').slice(0, -1)) {
    if (Object(value) !== value || !Object.hasOwn(value, name)) break;
    value = value[name];
  }
  return Object(value) === value;
}

/** @type {(value: any, path: string, key: unknown) => void} */
function inject(value, path, key) {
  const names = path.split('.');
  for (const name of names.slice(0, -1)) {
    if (!Object.hasOwn(value, name)) define(value, name, {}, true);
    value = value[name];
  }
  define(value, names[names.length - 1], key, true);
}

module.exports = { MISSING, toKeyPath, checkKeyPath, evaluate, canInject, inject };
