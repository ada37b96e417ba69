const { Buffer } = require('../node/buffer.js');
const { wrongType } = require('../node/errors.js');

/** @param {unknown} chunk @param {string} [encoding] */
function toBuffer(chunk, encoding) {
  if (typeof chunk === 'string') return Buffer.from(chunk, encoding);
  if (chunk instanceof Buffer) return chunk;
  if (ArrayBuffer.isView(chunk)) return Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength);
  throw wrongType('chunk', 'of type string or an instance of Buffer, TypedArray, or DataView', chunk);
}

/**
 * Takes `size` bytes or characters from the front of `chunks`, as one chunk.
 * @param {any[]} chunks Buffers, or strings.
 * @param {number} size
 */
function takeFrom(chunks, size) {
  const taken = [];
  for (let left = size; left > 0; left -= taken[taken.length - 1].length) {
    const [first] = chunks;
    taken.push(first.length <= left ? chunks.shift() : first.slice(0, left));
    if (first.length > left) chunks[0] = first.slice(left);
  }
  if (taken.length === 1) return taken[0];
  return typeof taken[0] === 'string' ? taken.join('') : Buffer.concat(taken);
}

module.exports = { takeFrom, toBuffer };
