// What keeps a buffer's functions within its bytes.

const { node: traits } = require('../hosts/profile.js');
const { codedError, wrongType } = require('./errors.js');

const MAX_LENGTH = traits?.longestBuffer ?? 2 ** 32;

/** @type {(value: unknown, name: string) => void} */
function checkBytes(value, name) {
  if (!(value instanceof Uint8Array)) throw wrongType(name, 'an instance of Buffer or Uint8Array', value);
}

/** @param {string} [name] */
const outOfBounds = (name) =>
  codedError(
    RangeError,
    'ERR_BUFFER_OUT_OF_BOUNDS',
    name ? `"${name}" is outside of buffer bounds` : 'Attempt to access memory outside buffer bounds',
  );

/** @type {(target: Uint8Array, bytes: Uint8Array, offset: number) => number} Copies what fits, and says how much. */
function copyInto(target, bytes, offset) {
  const room = Math.max(0, target.length - offset);
  const fitting = bytes.byteLength > room ? new Uint8Array(bytes.buffer, bytes.byteOffset, room) : bytes;
  if (fitting.byteLength > 0) Reflect.apply(Uint8Array.prototype.set, target, [fitting, offset]);
  return fitting.byteLength;
}

module.exports = { MAX_LENGTH, checkBytes, copyInto, outOfBounds };
