// https://nodejs.org/docs/latest-v20.x/api/buffer.html#nodebuffer-module-apis

const { viewBytes } = require('../web/bytes.js');
const { Buffer } = require('./buffer.js');
const { limits } = require('./buffer-methods.js');
const { checkBytes } = require('./buffer-bounds.js');
const { canonical, decode, encode } = require('./encodings.js');
const { checkType, codedError, outOfRange, wrongType } = require('./errors.js');
const { defineLazily } = require('./lazy.js');

/** @param {unknown} input */
function bytesOf(input) {
  if (Object(input).detached || Object(input).buffer?.detached)
    throw codedError(Error, 'ERR_INVALID_STATE', 'Cannot validate on a detached buffer');
  const bytes = input instanceof DataView ? undefined : viewBytes(input);
  if (!bytes) throw wrongType('input', 'an instance of ArrayBuffer, Buffer, or TypedArray', input);
  return bytes;
}

/** @param {unknown} input */
function isUtf8(input) {
  const bytes = bytesOf(input);
  return Buffer.compare(encode(decode(bytes)), bytes) === 0;
}

/** @type {(source: Uint8Array, from: string, to: string) => unknown} */
function transcode(source, from, to) {
  checkBytes(source, 'source');
  const beyond = { ascii: /[^\0-\x7f]/gu, latin1: /[^\0-\xff]/gu }[/** @type {'ascii'} */ (canonical(to))];
  const text = decode(source, from);
  return Buffer.from(beyond ? text.replace(beyond, '?') : text, to);
}

module.exports = {
  Buffer,
  SlowBuffer: function (/** @type {number} */ size) {
    return Buffer.allocUnsafeSlow(size);
  },
  isAscii: (/** @type {unknown} */ input) => bytesOf(input).every((byte) => byte < 0x80),
  isUtf8,
  /** @param {unknown} url */
  resolveObjectURL(url) {
    const [type, bytes] = require('../web/object-urls.js').read(`${url}`) ?? [];
    return bytes && new (require('../web/blob.js').Blob)([bytes], { type });
  },
  transcode,
  get INSPECT_MAX_BYTES() {
    return limits.bytesShown;
  },
  set INSPECT_MAX_BYTES(count) {
    checkType(count, 'number', 'INSPECT_MAX_BYTES');
    if (!(count >= 0)) throw outOfRange('INSPECT_MAX_BYTES', '>= 0', count);
    limits.bytesShown = count;
  },
};

defineLazily(module.exports, {
  atob: () => require('../web/base64.js').atob,
  btoa: () => require('../web/base64.js').btoa,
  Blob: () => require('../web/blob.js').Blob,
  File: () => require('../web/blob.js').File,
});
