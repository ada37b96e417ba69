// https://nodejs.org/docs/latest-v20.x/api/string_decoder.html

const { canonical, decode } = require('./encodings.js');

/** @param {Uint8Array} bytes */
function unfinishedUtf8(bytes) {
  for (let back = 1; back <= Math.min(3, bytes.length); back++) {
    const leadingOnes = Math.clz32(~bytes[bytes.length - back] << 24);
    if (leadingOnes !== 1) return leadingOnes > back && leadingOnes <= 4 ? back : 0;
  }
  return 0;
}

/** @param {Uint8Array} bytes */
function unfinishedUtf16(bytes) {
  const odd = bytes.length % 2;
  return odd + ((bytes[bytes.length - odd - 1] & 0xfc) === 0xd8 ? 2 : 0);
}

/** @type {Record<string, (bytes: Uint8Array) => number>} How many bytes at the end are part of a character. */
const UNFINISHED = {
  utf8: unfinishedUtf8,
  utf16le: unfinishedUtf16,
  base64: (bytes) => bytes.length % 3,
  base64url: (bytes) => bytes.length % 3,
};

const HELD = Symbol('held');

/** A function, not a class: iconv-lite inherits from it with `call`. @this {any} @param {string} [encoding] */
function StringDecoder(encoding) {
  this.encoding = canonical(encoding || 'utf8');
  this[HELD] = new Uint8Array();
}

/** @this {any} @param {Uint8Array | string} chunk @returns {string} */
StringDecoder.prototype.write = function (chunk) {
  if (typeof chunk === 'string') return chunk;
  const bytes = new Uint8Array(require('../web/bytes.js').joinBytes([this[HELD], chunk]));
  const whole = bytes.length - (UNFINISHED[this.encoding]?.(bytes) ?? 0);
  this[HELD] = bytes.slice(whole);
  return decode(bytes.subarray(0, whole), this.encoding);
};

/** @this {any} @param {Uint8Array | string} [chunk] @returns {string} */
StringDecoder.prototype.end = function (chunk = '') {
  const text = this.write(chunk) + decode(this[HELD], this.encoding);
  this[HELD] = new Uint8Array();
  return text;
};

module.exports = { StringDecoder };
