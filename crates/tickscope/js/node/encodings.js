// Node's names for ways of writing bytes as text.

/** @typedef {{ encode(text: string): Uint8Array, decode(bytes: Uint8Array): string }} Codec */

/** @type {Codec} */
const utf8 = {
  encode: (text) => new (require('../web/encoding.js').TextEncoder)().encode(text),
  decode: (bytes) =>
    new (require('../web/encoding.js').TextDecoder)('utf-8', { ignoreBOM: true }).decode(bytes),
};

/** @param {Iterable<number>} codes */
const fromCodes = (codes) => Array.from(codes, (code) => String.fromCharCode(code)).join('');
/** @param {string} text */
const toCodes = (text) => text.split('').map((char) => char.charCodeAt(0));

/** @type {Codec} */
const latin1 = { encode: (text) => Uint8Array.from(toCodes(text)), decode: fromCodes };

/** @type {Codec} */
const utf16le = {
  encode: (text) => new Uint8Array(Uint16Array.from(toCodes(text)).buffer),
  decode: (bytes) => fromCodes(new Uint16Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 1)),
};

/** @type {Codec} Reads either alphabet, and skips whatever is in neither. */
const base64 = {
  encode(text) {
    const digits = text
      .split('=')[0]
      .replaceAll('-', '+')
      .replaceAll('_', '/')
      .replace(/[^a-z\d+/]/gi, '');
    return latin1.encode(
      require('../web/base64.js').atob(digits.length % 4 === 1 ? digits.slice(0, -1) : digits),
    );
  },
  decode: (bytes) => require('../web/base64.js').btoa(fromCodes(bytes)),
};

/** @type {Record<string, Codec>} */
const CODECS = {
  utf8,
  latin1,
  binary: latin1,
  ascii: { ...latin1, decode: (bytes) => fromCodes(bytes.map((byte) => byte & 0x7f)) },
  utf16le,
  ucs2: utf16le,
  base64,
  base64url: {
    ...base64,
    decode: (bytes) => base64.decode(bytes).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', ''),
  },
  hex: {
    encode: (text) => Uint8Array.from(text.match(/[\da-f]{2}/giy) ?? [], (pair) => parseInt(pair, 16)),
    decode: (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join(''),
  },
};

/** @param {unknown} name */
const canonical = (name) => String(name).toLowerCase().replace('-', '');
/** @param {unknown} name */
const isEncoding = (name) => Object.hasOwn(CODECS, canonical(name));

/** @param {string} name */
function codec(name) {
  if (isEncoding(name)) return CODECS[canonical(name)];
  throw require('./errors.js').codedError(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${name}`);
}

/** @param {string} text */
const encode = (text, encoding = 'utf8') => codec(encoding).encode(text);
/** @param {Uint8Array} bytes */
const decode = (bytes, encoding = 'utf8') => codec(encoding).decode(bytes);

module.exports = { decode, encode, isEncoding };
