// https://streams.spec.whatwg.org/#rs
// UNSUPPORTED: reading into the reader's own buffer.

const { streams } = require('../hosts/profile.js');
const { INTERNAL, checkInternal, defineInterface, toDictionary } = require('./idl.js');
const { rejecting, toAlgorithm, toStrategy } = require('./stream-algorithms.js');
const { Source } = require('./stream-source.js');

/** @type {(stream: unknown) => Source} */
let sourceOf;

/** @param {unknown} stream */
const sinkOf = (stream) => require('./writable-stream.js').sinkOf(stream);
/** @type {(source: Source, sink: import('./stream-sink.js').Sink, options: unknown) => Promise<void>} */
const pipe = (source, sink, options) => new (require('./stream-pipe.js').Pipe)(source, sink, options).start();

class ReadableStream {
  #source;

  static {
    sourceOf = (/** @type {any} */ stream) => {
      if (#source in Object(stream)) return stream.#source;
      throw new TypeError("The value is not of type 'ReadableStream'.");
    };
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
    if (underlying === null) throw new TypeError('The source must be an object.');
    const strategyWith = toStrategy(strategy);
    const [cancel, pull, start] = ['cancel', 'pull', 'start'].map((name) => toAlgorithm(underlying, name));
    const type = underlying?.type;
    if (type !== undefined && `${type}` !== 'bytes')
      throw new TypeError("A stream's type can only be 'bytes'.");
    this.#source = new Source(strategyWith(type === undefined ? 1 : 0));
    const controller = new ReadableStreamDefaultController(INTERNAL, this.#source);
    this.#source.start({ start: () => start(controller), pull: () => pull(controller), cancel });
  }

  /** @param {unknown} iterable */
  static from(iterable) {
    return streamFrom(require('./stream-from.js').fromIterable(iterable));
  }

  get locked() {
    return this.#source.reader !== undefined;
  }
  cancel(reason = undefined) {
    return rejecting(() => {
      if (this.#source.reader) throw new TypeError('The stream is locked.');
      return this.#source.cancel(reason);
    });
  }
  /** @param {object} [options] */
  getReader(options = undefined) {
    const { mode } = toDictionary(options);
    if (mode === undefined) return new ReadableStreamDefaultReader(this);
    throw new TypeError(
      `${mode}` === 'byob' ? require('../hosts/lacking.js').lacking('BYOB readers') : 'Unknown reader mode.',
    );
  }
  /** @type {(destination: unknown, options?: object) => Promise<void>} */
  pipeTo(destination, options = undefined) {
    return rejecting(() => pipe(this.#source, sinkOf(destination), options));
  }
  /** @type {(pair: object, options?: object) => ReadableStream} */
  pipeThrough(pair, options = undefined) {
    const source = this.#source;
    const { readable } = toDictionary(pair);
    sourceOf(readable);
    pipe(source, sinkOf(toDictionary(pair).writable), options).catch(() => {});
    return readable;
  }
  tee() {
    return require('./stream-tee.js').tee(this.#source).map(streamFrom);
  }
  /** @param {object} [options] */
  values(options = undefined) {
    const { Iteration } = require('./stream-iterator.js');
    return new Iteration(this.#source, !!toDictionary(options).preventCancel);
  }
}
if (!streams.hasFrom) Reflect.deleteProperty(ReadableStream, 'from');
Object.defineProperty(ReadableStream.prototype, Symbol.asyncIterator, {
  value: ReadableStream.prototype.values,
  writable: true,
  configurable: true,
});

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

class ReadableStreamDefaultReader {
  /** @type {Source | undefined} Absent once released. */
  #source;
  #closed;

  /** @param {ReadableStream} stream */
  constructor(stream) {
    this.#source = sourceOf(stream);
    this.#closed = this.#source.lock();
  }

  get closed() {
    return rejecting(() => this.#closed.promise);
  }

  read() {
    return new Promise((resolve, reject) => {
      this.#held().read({
        chunk: (value) => resolve({ value, done: false }),
        close: () => resolve({ value: undefined, done: true }),
        error: reject,
      });
    });
  }

  /** @param {unknown} [reason] */
  cancel(reason = undefined) {
    return rejecting(() => this.#held().cancel(reason));
  }

  releaseLock() {
    this.#source?.unlock();
    this.#source = undefined;
  }

  #held() {
    if (!this.#source) throw new TypeError('The reader has been released.');
    return this.#source;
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
