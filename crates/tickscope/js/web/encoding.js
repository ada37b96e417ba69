// https://encoding.spec.whatwg.org/#api

const { createDecoder, decode, encodeUtf8, encodingName } = require('native:web');
const { viewBytes } = require('./bytes.js');
const { defineInterface, toDictionary } = require('./idl.js');

class TextEncoder {
  get encoding() {
    return 'utf-8';
  }

  encode(text = '') {
    return new Uint8Array(encodeUtf8(`${text}`));
  }

  /**
   * @param {string} text
   * @param {Uint8Array} destination
   */
  encodeInto(text, destination) {
    const bytes = new Uint8Array(encodeUtf8(`${text}`));
    let written = Math.min(bytes.length, destination.length);
    const splitsCharacter = () => (bytes[written] & 0xc0) === 0x80;
    while (splitsCharacter()) written--;
    const fitted = bytes.subarray(0, written);
    destination.set(fitted);
    return { read: decode(createDecoder('utf-8', true), fitted, true, false)?.length, written };
  }
}
defineInterface(TextEncoder);

class TextDecoder {
  #encoding;
  #fatal;
  #ignoreBOM;
  /** @type {object | undefined} Kept between the calls of one stream. */
  #decoder;

  /** @param {object} [options] */
  constructor(label = 'utf-8', options = undefined) {
    const encoding = encodingName(`${label}`);
    if (!encoding) throw new RangeError(`The encoding label provided ('${label}') is invalid.`);
    const { fatal, ignoreBOM } = toDictionary(options);
    this.#encoding = encoding;
    this.#fatal = !!fatal;
    this.#ignoreBOM = !!ignoreBOM;
  }

  get encoding() {
    return this.#encoding;
  }
  get fatal() {
    return this.#fatal;
  }
  get ignoreBOM() {
    return this.#ignoreBOM;
  }

  /**
   * @param {unknown} [input]
   * @param {object} [options]
   */
  decode(input = new Uint8Array(), options = undefined) {
    const bytes = viewBytes(input);
    if (!bytes) throw new TypeError("The value is not of type 'ArrayBuffer' or 'ArrayBufferView'.");
    const last = !toDictionary(options).stream;
    const decoder = this.#decoder ?? createDecoder(this.#encoding, this.#ignoreBOM);
    const text = decode(decoder, bytes, last, this.#fatal);
    this.#decoder = last || text === null ? undefined : decoder;
    if (text === null) throw new TypeError(`The encoded data was not valid for encoding ${this.#encoding}`);
    return text;
  }
}
defineInterface(TextDecoder);

module.exports = { TextEncoder, TextDecoder };
