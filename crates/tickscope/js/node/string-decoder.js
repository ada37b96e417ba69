// https://nodejs.org/docs/latest-v20.x/api/string_decoder.html

const { decode } = require('./encodings.js');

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
  ucs2: unfinishedUtf16,
  base64: (bytes) => bytes.length % 3,
  base64url: (bytes) => bytes.length % 3,
};

class StringDecoder {
  #held = new Uint8Array();

  /** @param {string} [encoding] */
  constructor(encoding) {
    this.encoding = (encoding || 'utf8').toLowerCase().replace('-', '');
    decode(this.#held, this.encoding);
  }

  /** @param {Uint8Array | string} chunk */
  write(chunk) {
    if (typeof chunk === 'string') return chunk;
    const bytes = new Uint8Array(require('../web/bytes.js').joinBytes([this.#held, chunk]));
    const whole = bytes.length - (UNFINISHED[this.encoding]?.(bytes) ?? 0);
    this.#held = bytes.slice(whole);
    return decode(bytes.subarray(0, whole), this.encoding);
  }

  /** @param {Uint8Array | string} [chunk] */
  end(chunk = '') {
    const text = this.write(chunk) + decode(this.#held, this.encoding);
    this.#held = new Uint8Array();
    return text;
  }
}

module.exports = { StringDecoder };
