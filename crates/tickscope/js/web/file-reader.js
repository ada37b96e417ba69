const loop = require('native:loop');
const { createDecoder, decode, encodingName, toBase64 } = require('native:web');
const { body, events } = require('../hosts/profile.js');
const { Blob, bytesOf } = require('./blob.js');
const { defineHandlers } = require('./event-handlers.js');
const { EventTarget } = require('./event-target.js');
const { defineInterface, domException } = require('./idl.js');
const { blobTime } = require('./later.js');
const { fireProgress } = require('./xhr-events.js');

const [EMPTY, LOADING, DONE] = [0, 1, 2];

/** @param {Uint8Array} bytes */
const binaryString = (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');

/** https://w3c.github.io/FileAPI/#APIASynch */
class FileReader extends EventTarget {
  #readyState = EMPTY;
  /** @type {unknown} */
  #result = null;
  /** @type {Error | null} */
  #error = null;
  /** The next step of the read in progress. */
  #task = 0;

  get readyState() {
    return this.#readyState;
  }
  get result() {
    return this.#result;
  }
  get error() {
    return this.#error;
  }

  /** @param {unknown} blob */
  readAsArrayBuffer(blob) {
    this.#read(blob, (bytes) => bytes.slice().buffer);
  }
  /** @param {unknown} blob */
  readAsBinaryString(blob) {
    this.#read(blob, binaryString);
  }
  /** @param {unknown} blob */
  readAsDataURL(blob) {
    this.#read(
      blob,
      (bytes, type) => `data:${type || 'application/octet-stream'};base64,${toBase64(binaryString(bytes))}`,
    );
  }
  /** @param {unknown} blob */
  readAsText(blob, label = 'utf-8') {
    this.#read(blob, (bytes) =>
      decode(createDecoder(encodingName(label) ?? 'utf-8', false), bytes, true, false),
    );
  }

  abort() {
    this.#result = null;
    if (this.#readyState !== LOADING) return;
    loop.cancelTask(this.#task);
    this.#error = domException('AbortError', 'The read was aborted.');
    this.#end('abort', 0);
  }

  /** @type {(blob: unknown, convert: (bytes: Uint8Array, type: string) => unknown) => void} */
  #read(blob, convert) {
    if (!(blob instanceof Blob)) throw new TypeError("The value is not of type 'Blob'.");
    if (this.#readyState === LOADING) throw domException('InvalidStateError', 'The reader is already busy.');
    this.#readyState = LOADING;
    this.#result = this.#error = null;
    const { size, type } = blob;
    /** @type {[name: string, time: Partial<loop.TaskOptions>, steps: () => void][]} */
    const stages = [
      ['loadstart', {}, () => fireProgress(this, 'loadstart', 0, size)],
      [
        'progress',
        { delay: body.blobBytes.delay, ...blobTime(size) },
        () => size && fireProgress(this, 'progress', size),
      ],
      [
        'load',
        {},
        () => {
          this.#result = convert(new Uint8Array(bytesOf(blob)), type);
          this.#end('load', size);
        },
      ],
    ];
    const origin = loop.origin();
    // Each stage queues the next before it fires its event, so that a listener's `abort()` cancels it.
    const queueNext = () => {
      const stage = stages.shift();
      if (!stage) return;
      const [name, time, steps] = stage;
      this.#task = loop.queueTask({ source: 'network', label: `FileReader ${name}`, ...time, origin }, () => {
        queueNext();
        steps();
      });
    };
    queueNext();
  }

  /** @type {(type: string, size: number) => void} */
  #end(type, size) {
    this.#readyState = DONE;
    fireProgress(this, type, size);
    // A listener may have begun another read.
    if (this.#readyState === DONE || events.loadendAfterRestart) fireProgress(this, 'loadend', size);
  }
}
defineInterface(FileReader, { EMPTY, LOADING, DONE });
defineHandlers(FileReader.prototype, ['abort', 'error', 'load', 'loadend', 'loadstart', 'progress']);

module.exports = { FileReader };
