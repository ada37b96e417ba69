// https://compression.spec.whatwg.org/

const { createCodec, transform } = require('native:web');
const { viewBytes } = require('./bytes.js');
const { defineInterface } = require('./idl.js');
const { TransformStream } = require('./transform-stream.js');

const FORMATS = /** @type {const} */ (['deflate', 'deflate-raw', 'gzip']);

/** @type {(name: string, compresses: boolean) => Function} */
function codecStream(name, compresses) {
  class CodecStream {
    #stream;

    /** @param {unknown} given */
    constructor(given) {
      const format = FORMATS.find((it) => it === `${given}`);
      if (!format) throw new TypeError(`Unsupported compression format: '${given}'`);
      const codec = createCodec(format, compresses);
      /** @type {(bytes: Uint8Array | undefined, flush: 'none' | 'sync' | 'finish', controller: any) => void} */
      function pass(bytes, flush, controller) {
        if (!bytes) throw new TypeError("The value is not of type 'ArrayBuffer' or 'ArrayBufferView'.");
        let output;
        try {
          output = new Uint8Array(transform(codec, bytes, flush));
        } catch (error) {
          throw new TypeError(`The compressed data was not valid: ${/** @type {Error} */ (error).message}.`, {
            cause: error,
          });
        }
        if (output.length) controller.enqueue(output);
      }
      this.#stream = new TransformStream({
        transform: (/** @type {unknown} */ chunk, /** @type {unknown} */ controller) =>
          pass(viewBytes(chunk), compresses ? 'none' : 'sync', controller),
        flush: (/** @type {unknown} */ controller) => pass(new Uint8Array(), 'finish', controller),
      });
    }

    get readable() {
      return this.#stream.readable;
    }
    get writable() {
      return this.#stream.writable;
    }
  }
  defineInterface(Object.defineProperty(CodecStream, 'name', { value: name }));
  return CodecStream;
}

module.exports = {
  CompressionStream: codecStream('CompressionStream', true),
  DecompressionStream: codecStream('DecompressionStream', false),
};
