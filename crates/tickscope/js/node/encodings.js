// Node's names for ways of writing bytes as text.

const native = require('native:node');

/** @type {Record<string, native.Encoding | undefined>} */
const ENCODINGS = {
  utf8: 'utf8',
  'utf-8': 'utf8',
  latin1: 'latin1',
  binary: 'latin1',
  ascii: 'ascii',
  utf16le: 'utf16le',
  'utf-16le': 'utf16le',
  ucs2: 'utf16le',
  'ucs-2': 'utf16le',
  base64: 'base64',
  base64url: 'base64url',
  hex: 'hex',
};
Object.setPrototypeOf(ENCODINGS, null);

/** @param {unknown} name */
const isEncoding = (name) => typeof name === 'string' && name.toLowerCase() in ENCODINGS;

/** @param {unknown} name */
function canonical(name) {
  const encoding = ENCODINGS[`${name}`.toLowerCase()];
  if (encoding) return encoding;
  const shown = typeof name === 'object' ? require('../console/inspect.js').inspect(name) : name;
  throw require('./errors.js').codedError(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${shown}`);
}

/** @type {(text: string, encoding?: string) => Uint8Array<ArrayBuffer>} */
const encode = (text, encoding) => new Uint8Array(native.encode(text, canonical(encoding || 'utf8')));
/** @type {(bytes: Uint8Array, encoding?: string) => string} */
const decode = (bytes, encoding = 'utf8') => native.decode(bytes, canonical(encoding));

/** @type {(data: unknown, name: string, encoding?: string) => Uint8Array} Text or bytes, as many functions take them. */
function toBytes(data, name, encoding) {
  const bytes =
    typeof data === 'string' ? encode(data, encoding) : require('../web/bytes.js').viewBytes(data);
  if (bytes) return bytes;
  const wanted = 'of type string or an instance of Buffer, TypedArray, or DataView';
  throw require('./errors.js').wrongType(name, wanted, data);
}

module.exports = { canonical, decode, encode, isEncoding, toBytes };
