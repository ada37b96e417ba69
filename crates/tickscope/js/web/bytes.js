const { createDecoder, decode } = require('native:web');

/**
 * A view of the bytes of an ArrayBuffer, a typed array or a DataView. Undefined for anything else.
 * @param {unknown} source
 */
function viewBytes(source) {
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  return source instanceof ArrayBuffer ? new Uint8Array(source) : undefined;
}

/** @param {Uint8Array[]} chunks */
function joinBytes(chunks) {
  const joined = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    joined.set(chunk, offset);
    offset += chunk.length;
  }
  return joined.buffer;
}

/** @param {ArrayBuffer} bytes */
const utf8Text = (bytes) => decode(createDecoder('utf-8', false), new Uint8Array(bytes), true, false) ?? '';

module.exports = { viewBytes, joinBytes, utf8Text };
