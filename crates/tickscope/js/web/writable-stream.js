// https://streams.spec.whatwg.org/#ws

const { INTERNAL, checkInternal, defineInterface } = require('./idl.js');
const { rejecting, toAlgorithm, toStrategy } = require('./stream-algorithms.js');
const { Sink } = require('./stream-sink.js');

/** @type {(stream: unknown) => Sink} */
let sinkOf;

class WritableStream {
  #sink;

  static {
    sinkOf = (/** @type {any} */ stream) => {
      if (#sink in Object(stream)) return stream.#sink;
      throw new TypeError("The value is not of type 'WritableStream'.");
    };
  }

  /**
   * @param {any} [underlying]
   * @param {unknown} [strategy]
   */
  constructor(underlying = undefined, strategy = undefined) {
    if (underlying === INTERNAL) {
      this.#sink = /** @type {Sink} */ (strategy);
      return;
    }
    if (underlying === null) throw new TypeError('The sink must be an object.');
    const strategyWith = toStrategy(strategy);
    const [abort, close, start] = ['abort', 'close', 'start'].map((name) => toAlgorithm(underlying, name));
    const type = underlying?.type;
    const write = toAlgorithm(underlying, 'write');
    if (type !== undefined) throw new RangeError('A writable stream has no type.');
    this.#sink = new Sink(strategyWith(1));
    const controller = new WritableStreamDefaultController(INTERNAL, this.#sink);
    this.#sink.start({
      start: () => start(controller),
      write: (chunk) => write(chunk, controller),
      close,
      abort,
    });
  }

  get locked() {
    return this.#sink.writer !== undefined;
  }
  abort(reason = undefined) {
    return rejecting(() => this.#unlocked().abort(reason));
  }
  close() {
    return rejecting(() => this.#unlocked().close());
  }
  getWriter() {
    return new WritableStreamDefaultWriter(this);
  }

  #unlocked() {
    if (this.#sink.writer) throw new TypeError('The stream is locked.');
    return this.#sink;
  }
}

class WritableStreamDefaultController {
  #sink;
  #aborter;

  /**
   * @param {unknown} key
   * @param {Sink} sink
   */
  constructor(key, sink) {
    checkInternal(key);
    this.#sink = sink;
    this.#aborter = new (require('./abort.js').AbortController)();
    sink.onAbort = (reason) => this.#aborter.abort(reason);
  }

  get signal() {
    return this.#aborter.signal;
  }
  error(reason = undefined) {
    this.#sink.error(reason);
  }
}

class WritableStreamDefaultWriter {
  /** @type {Sink | undefined} Absent once released. */
  #sink;
  #status;

  /** @param {WritableStream} stream */
  constructor(stream) {
    this.#sink = sinkOf(stream);
    this.#status = this.#sink.lock();
  }

  get ready() {
    return rejecting(() => this.#status.ready.promise);
  }
  get closed() {
    return rejecting(() => this.#status.closed.promise);
  }
  get desiredSize() {
    return this.#held().desiredSize;
  }

  write(chunk = undefined) {
    return rejecting(() => this.#held().write(chunk));
  }
  close() {
    return rejecting(() => this.#held().close());
  }
  abort(reason = undefined) {
    return rejecting(() => this.#held().abort(reason));
  }
  releaseLock() {
    this.#sink?.unlock();
    this.#sink = undefined;
  }

  #held() {
    if (!this.#sink) throw new TypeError('The writer has been released.');
    return this.#sink;
  }
}

for (const type of [WritableStream, WritableStreamDefaultController, WritableStreamDefaultWriter]) {
  defineInterface(type);
}

module.exports = { WritableStream, WritableStreamDefaultController, WritableStreamDefaultWriter, sinkOf };
