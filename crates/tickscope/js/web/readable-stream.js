// https://streams.spec.whatwg.org/#rs
// UNSUPPORTED: piping, and reading into the reader's own buffer.

const { INTERNAL, checkInternal, defineInterface, toDictionary } = require('./idl.js');
const { Source } = require('./stream-source.js');

/** @type {(stream: ReadableStream) => Source} */
let sourceOf;

class ReadableStream {
  #source;

  static {
    sourceOf = (stream) => stream.#source;
  }

  /**
   * @param {any} [underlying]
   * @param {any} [strategy]
   */
  constructor(underlying = undefined, strategy = undefined) {
    if (underlying === INTERNAL) {
      this.#source = /** @type {Source} */ (strategy);
      return;
    }
    const { cancel, pull, start, type } = toDictionary(underlying);
    const { highWaterMark = type === 'bytes' ? 0 : 1, size } = toDictionary(strategy);
    if (!(highWaterMark >= 0)) throw new RangeError('The high water mark must not be negative.');
    this.#source = new Source(+highWaterMark, size && ((chunk) => size(chunk)));
    const controller = new ReadableStreamDefaultController(INTERNAL, this.#source);
    this.#source.start({
      start: () => start?.call(underlying, controller),
      pull: () => pull?.call(underlying, controller),
      cancel: (reason) => cancel?.call(underlying, reason),
    });
  }

  get locked() {
    return this.#source.reader !== undefined;
  }
  cancel(reason = undefined) {
    return this.locked ? Promise.reject(new TypeError('The stream is locked.')) : this.#source.cancel(reason);
  }
  /** @param {object} [options] */
  getReader(options = undefined) {
    if (toDictionary(options).mode) throw new TypeError("tickscope doesn't supply BYOB readers");
    return new ReadableStreamDefaultReader(this);
  }
  tee() {
    return require('./stream-consumers.js').tee(this);
  }
  /** @param {object} [options] */
  values(options = undefined) {
    return require('./stream-consumers.js').iterate(this, toDictionary(options).preventCancel);
  }
  [Symbol.asyncIterator]() {
    return this.values();
  }
}

class ReadableStreamDefaultController {
  #source;

  /**
   * @param {unknown} key
   * @param {Source} source
   */
  constructor(key, source) {
    checkInternal(key);
    this.#source = source;
  }

  get desiredSize() {
    return this.#source.desiredSize;
  }
  enqueue(chunk = undefined) {
    this.#open().enqueue(chunk);
  }
  close() {
    this.#open().close();
  }
  error(reason = undefined) {
    this.#source.error(reason);
  }

  #open() {
    if (!this.#source.isOpen) throw new TypeError('The stream is closed or errored.');
    return this.#source;
  }
}

const released = () => new TypeError('The reader has been released.');

class ReadableStreamDefaultReader {
  /** @type {Source | undefined} Absent once released. */
  #source;
  /** @type {PromiseWithResolvers<void>} */
  #closed = Promise.withResolvers();

  /** @param {ReadableStream} stream */
  constructor(stream) {
    const source = sourceOf(stream);
    if (source.reader) throw new TypeError('The stream is locked.');
    this.#source = source;
    source.reader = { close: this.#closed.resolve, error: (reason) => this.#fail(reason) };
    if (source.state === 'closed') this.#closed.resolve();
    if (source.state === 'errored') this.#fail(source.storedError);
  }

  get closed() {
    return this.#closed.promise;
  }

  read() {
    return new Promise((resolve, reject) => {
      if (!this.#source) throw released();
      this.#source.read({
        chunk: (value) => resolve({ value, done: false }),
        close: () => resolve({ value: undefined, done: true }),
        error: reject,
      });
    });
  }

  /** @param {unknown} [reason] */
  cancel(reason = undefined) {
    return this.#source?.cancel(reason) ?? Promise.reject(released());
  }

  releaseLock() {
    const source = this.#source;
    if (!source) return;
    if (source.state !== 'readable') this.#closed = Promise.withResolvers();
    this.#fail(released());
    this.#source = source.reader = undefined;
    for (const request of source.requests.splice(0)) request.error(released());
  }

  /** @param {unknown} reason `closed` is never reported as an unhandled rejection. */
  #fail(reason) {
    this.#closed.promise.catch(() => {});
    this.#closed.reject(reason);
  }
}

for (const type of [ReadableStream, ReadableStreamDefaultController, ReadableStreamDefaultReader]) {
  defineInterface(type);
}

/** @param {Source} source */
const streamFrom = (source) => new ReadableStream(INTERNAL, source);

module.exports = {
  ReadableStream,
  ReadableStreamDefaultController,
  ReadableStreamDefaultReader,
  sourceOf,
  streamFrom,
};
