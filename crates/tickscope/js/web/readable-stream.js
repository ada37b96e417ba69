// https://streams.spec.whatwg.org/#rs
// UNSUPPORTED: reading into the reader's own buffer.

const { INTERNAL, checkInternal, defineInterface, toDictionary } = require('./idl.js');
const { Status, toAlgorithm, toStrategy } = require('./stream-algorithms.js');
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
    this.#source = new Source(...toStrategy(strategy, toDictionary(underlying).type === 'bytes' ? 0 : 1));
    const controller = new ReadableStreamDefaultController(INTERNAL, this.#source);
    this.#source.start({
      start: toAlgorithm(underlying, 'start', controller),
      pull: toAlgorithm(underlying, 'pull', controller),
      cancel: toAlgorithm(underlying, 'cancel'),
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
  /** @type {(destination: any, options?: object) => Promise<void>} */
  pipeTo(destination, options = undefined) {
    try {
      return require('./stream-pipe.js').pipe(this, destination, options);
    } catch (error) {
      return Promise.reject(error);
    }
  }
  /** @type {(pair: { readable: ReadableStream, writable: any }, options?: object) => ReadableStream} */
  pipeThrough({ readable, writable }, options = undefined) {
    require('./stream-pipe.js')
      .pipe(this, writable, options)
      .catch(() => {});
    return readable;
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
  #closed = new Status();

  /** @param {ReadableStream} stream */
  constructor(stream) {
    const source = sourceOf(stream);
    if (source.reader) throw new TypeError('The stream is locked.');
    this.#source = source;
    source.reader = this.#closed;
    if (source.state === 'closed') this.#closed.resolve();
    if (source.state === 'errored') this.#closed.reject(source.storedError);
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
    this.#closed.reject(released());
    this.#source = source.reader = undefined;
    for (const request of source.requests.splice(0)) request.error(released());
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
