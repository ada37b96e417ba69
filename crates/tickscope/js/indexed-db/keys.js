// https://w3c.github.io/IndexedDB/#key-construct

const { isProxy } = require('native:web');
const { domException } = require('../web/idl.js');

/** @typedef {{ type: number, value: any }} Key A binary key's value is a string with a character for each byte. */

// In the order in which they sort.
const [NUMBER, DATE, STRING, BINARY, ARRAY] = [0, 1, 2, 3, 4];

/**
 * https://w3c.github.io/IndexedDB/#convert-a-value-to-a-key
 * @param {any} value
 * @param {unknown[]} [ancestors]
 * @returns {Key | undefined}
 */
function tryKey(value, ancestors = []) {
  if (typeof value === 'number') return Number.isNaN(value) ? undefined : { type: NUMBER, value };
  if (typeof value === 'string') return { type: STRING, value };
  if (typeof value !== 'object' || value === null || isProxy(value)) return undefined;
  if (value instanceof Date) return tryKey(value.getTime()) && { type: DATE, value: value.getTime() };
  if (value instanceof ArrayBuffer) return tryKey(value.detached ? undefined : new Uint8Array(value));
  if (ArrayBuffer.isView(value)) {
    if (/** @type {ArrayBuffer} */ (value.buffer).detached) return undefined;
    const bytes = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
    return { type: BINARY, value: Array.from(bytes, (byte) => String.fromCharCode(byte)).join('') };
  }
  if (!Array.isArray(value) || ancestors.includes(value)) return undefined;
  const path = [...ancestors, value];
  let isValid = true;
  const keys = Array.from({ length: value.length }, (_, index) => {
    const key = isValid && Object.hasOwn(value, index) ? tryKey(value[index], path) : undefined;
    isValid = !!key;
    return key;
  });
  return isValid ? { type: ARRAY, value: keys } : undefined;
}

/** @param {unknown} value */
function toKey(value) {
  const key = tryKey(value);
  if (!key) throw domException('DataError', 'The parameter is not a valid key.');
  return key;
}

/** @type {(key: Key) => any} */
function fromKey({ type, value }) {
  if (type === DATE) return new Date(value);
  if (type === BINARY)
    return Uint8Array.from(value, (/** @type {string} */ byte) => byte.charCodeAt(0)).buffer;
  return type === ARRAY ? Array.from(value, fromKey) : value;
}

/** @type {(a: Key, b: Key) => number} https://w3c.github.io/IndexedDB/#compare-two-keys */
function compare(a, b) {
  if (a.type !== b.type) return Math.sign(a.type - b.type);
  if (a.type !== ARRAY) return a.value < b.value ? -1 : +(a.value > b.value);
  for (let index = 0; index < Math.min(a.value.length, b.value.length); index++) {
    const order = compare(a.value[index], b.value[index]);
    if (order) return order;
  }
  return Math.sign(a.value.length - b.value.length);
}

module.exports = { NUMBER, tryKey, toKey, fromKey, compare };
