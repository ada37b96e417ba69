// https://w3c.github.io/FileAPI/

const { encodeUtf8 } = require('native:web');
const { body: waits } = require('../hosts/profile.js');
const { joinBytes, utf8Text, viewBytes } = require('./bytes.js');
const { checkArguments, defineInterface, toDictionary } = require('./idl.js');
const { blobTime, later } = require('./later.js');

/** @type {(blob: Blob) => ArrayBuffer} */
let bytesOf;

class Blob {
  #bytes;
  #type;

  static {
    bytesOf = (blob) => blob.#bytes;
  }

  /**
   * @param {Iterable<any>} [parts]
   * @param {object} [options]
   */
  constructor(parts = [], options = undefined) {
    if (typeof parts !== 'object') throw new TypeError("A Blob's parts must be a list.");
    const chunks = [...parts].map(
      (part) =>
        viewBytes(part) ?? new Uint8Array(#bytes in Object(part) ? part.#bytes : encodeUtf8(`${part}`)),
    );
    const { type = '' } = toDictionary(options);
    this.#bytes = joinBytes(chunks);
    this.#type = /^[ -~]*$/.test(type) ? `${type}`.toLowerCase() : '';
  }

  get size() {
    return this.#bytes.byteLength;
  }
  get type() {
    return this.#type;
  }

  slice(start = 0, end = this.size, type = '') {
    return new Blob([this.#bytes.slice(start, end)], { type });
  }
  text() {
    return read('text', this, waits.blobText, () => utf8Text(this.#bytes));
  }
  arrayBuffer() {
    return read('arrayBuffer', this, waits.blobBytes, () => this.#bytes.slice(0));
  }
  bytes() {
    return read('bytes', this, waits.blobText, () => new Uint8Array(this.#bytes.slice(0)));
  }
  stream() {
    return require('./body-stream.js').toStream(
      { bytes: this.#bytes },
      { ...waits.blobStream, ...blobTime(this.#bytes.byteLength) },
      waits.blobStreamEnd,
    );
  }
}
defineInterface(Blob);

class File extends Blob {
  #name;
  #lastModified;

  /**
   * @param {Iterable<any>} parts
   * @param {string} name
   * @param {object} [options]
   */
  constructor(parts, name, options = undefined) {
    checkArguments(arguments.length, 2, 'File');
    super(parts, options);
    this.#name = `${name}`;
    this.#lastModified = Math.trunc(toDictionary(options).lastModified ?? Date.now());
  }

  get name() {
    return this.#name;
  }
  get webkitRelativePath() {
    return '';
  }
  get lastModified() {
    return this.#lastModified;
  }
}
defineInterface(File);

/**
 * @param {string} method
 * @param {Blob} blob
 * @param {import('./later.js').Wait} usual
 * @param {() => unknown} result
 */
function read(method, blob, usual, result) {
  const wait = { ...usual, ...blobTime(bytesOf(blob).byteLength) };
  return new Promise((resolve) => later(`read the blob: ${method}()`, wait, () => resolve(result())));
}

module.exports = { Blob, File, bytesOf };
