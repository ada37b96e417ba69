// https://streams.spec.whatwg.org/#ws

const { INTERNAL, defineInterface } = require('./idl.js');
const { Status, toAlgorithm, toStrategy } = require('./stream-algorithms.js');
const { Sink } = require('./stream-sink.js');

const locked = () => new TypeError('The stream is locked.');
const released = () => new TypeError('The writer has been released.');

/** @type {(stream: WritableStream) => Sink} */
let sinkOf;

class WritableStream {
  #sink;

  static {
    sinkOf = (stream) => stream.#sink;
  }

  /**
   * @param {unknown} [underlying]
   * @param {unknown} [strategy]
   */
  constructor(underlying = undefined, strategy = undefined) {
    if (underlying === INTERNAL) {
      this.#sink = /** @type {Sink} */ (strategy);
      return;
    }
    const sink = (this.#sink = new Sink(...toStrategy(strategy, 1)));
    const aborter = new (require('./abort.js').AbortController)();
    sink.onAbort = (reason) => aborter.abort(reason);
    const controller = { signal: aborter.signal, error: (reason = undefined) => sink.error(reason) };
    sink.start({
      start: toAlgorithm(underlying, 'start', controller),
      write: toAlgorithm(underlying, 'write', controller),
      close: toAlgorithm(underlying, 'close'),
      abort: toAlgorithm(underlying, 'abort'),
    });
  }

  get locked() {
    return this.#sink.writer !== undefined;
  }
  abort(reason = undefined) {
    return this.locked ? Promise.reject(locked()) : this.#sink.abort(reason);
  }
  close() {
    return this.locked ? Promise.reject(locked()) : this.#sink.close();
  }
  getWriter() {
    return new WritableStreamDefaultWriter(this);
  }
}
defineInterface(WritableStream);

class WritableStreamDefaultWriter {
  /** @type {Sink | undefined} Absent once released. */
  #sink;
  #ready = new Status();
  #closed = new Status();

  /** @param {WritableStream} stream */
  constructor(stream) {
    const sink = sinkOf(stream);
    if (sink.writer) throw locked();
    this.#sink = sink;
    sink.writer = { ready: this.#ready, closed: this.#closed };
    if (sink.hasFailed) this.#ready.reject(sink.storedError);
    else if (!sink.isOpen || Number(sink.desiredSize) > 0) this.#ready.resolve();
    if (sink.state === 'closed') this.#closed.resolve();
    if (sink.state === 'errored') this.#closed.reject(sink.storedError);
  }

  get ready() {
    return this.#ready.promise;
  }
  get closed() {
    return this.#closed.promise;
  }
  get desiredSize() {
    if (!this.#sink) throw released();
    return this.#sink.desiredSize;
  }

  write(chunk = undefined) {
    return this.#sink?.write(chunk) ?? Promise.reject(released());
  }
  close() {
    return this.#sink?.close() ?? Promise.reject(released());
  }
  abort(reason = undefined) {
    return this.#sink?.abort(reason) ?? Promise.reject(released());
  }
  releaseLock() {
    if (!this.#sink) return;
    const error = released();
    this.#ready.reject(error);
    this.#closed.reject(error);
    this.#sink = this.#sink.writer = undefined;
  }
}
defineInterface(WritableStreamDefaultWriter);

module.exports = { WritableStream, WritableStreamDefaultWriter, sinkOf };
