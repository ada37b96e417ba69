// https://streams.spec.whatwg.org/#ts

const { INTERNAL, defineInterface } = require('./idl.js');
const { streamFrom } = require('./readable-stream.js');
const { toAlgorithm, toStrategy } = require('./stream-algorithms.js');
const { Sink } = require('./stream-sink.js');
const { Source } = require('./stream-source.js');
const { WritableStream } = require('./writable-stream.js');

class TransformStream {
  #source;
  #sink;
  #readable;
  #writable;
  /** @type {PromiseWithResolvers<void>} Resolves when `#backpressure` next changes. */
  #change = Promise.withResolvers();
  #backpressure = true;
  /** @type {Promise<void> | undefined} The one closing, aborting or cancelling. */
  #finishing;

  /**
   * @param {any} [transformer]
   * @param {unknown} [writableStrategy]
   * @param {unknown} [readableStrategy]
   */
  constructor(transformer = undefined, writableStrategy = undefined, readableStrategy = undefined) {
    const source = (this.#source = new Source(...toStrategy(readableStrategy, 0)));
    const sink = (this.#sink = new Sink(...toStrategy(writableStrategy, 1)));
    this.#readable = streamFrom(source);
    this.#writable = new WritableStream(INTERNAL, sink);
    const controller = {
      get desiredSize() {
        return source.desiredSize;
      },
      enqueue: (/** @type {unknown} */ chunk) => this.#enqueue(chunk),
      error: (/** @type {unknown} */ reason) => this.#error(reason),
      terminate: () => {
        source.close();
        this.#errorWritable(new TypeError('The stream has been terminated.'));
      },
    };
    const identity = { transform: controller.enqueue };
    const transform = toAlgorithm(transformer?.transform ? transformer : identity, 'transform', controller);
    const flush = toAlgorithm(transformer, 'flush', controller);
    const cancel = toAlgorithm(transformer, 'cancel');
    const started = Promise.withResolvers();
    const start = () => new Promise((resolve) => resolve(started.promise));

    sink.start({
      start,
      write: (chunk) => this.#write(() => transform(chunk)),
      close: () => this.#finish(flush, () => source.close()),
      abort: (reason) =>
        this.#finish(
          () => cancel(reason),
          () => source.error(reason),
        ),
    });
    source.start({
      start,
      pull: () => this.#setBackpressure(false),
      cancel: (reason) =>
        this.#finish(
          () => cancel(reason),
          () => this.#errorWritable(reason),
        ),
    });
    started.resolve(transformer?.start?.(controller));
  }

  get readable() {
    return this.#readable;
  }
  get writable() {
    return this.#writable;
  }

  /** @param {boolean} backpressure */
  #setBackpressure(backpressure) {
    this.#change.resolve();
    this.#change = Promise.withResolvers();
    this.#backpressure = backpressure;
    return this.#change.promise;
  }

  /** @param {() => Promise<unknown>} transform */
  #write(transform) {
    const perform = () =>
      transform().catch((reason) => {
        this.#error(reason);
        throw reason;
      });
    if (!this.#backpressure) return perform();
    return this.#change.promise.then(() => {
      if (this.#sink.hasFailed) throw this.#sink.storedError;
      return perform();
    });
  }

  /** @param {unknown} chunk */
  #enqueue(chunk) {
    if (!this.#source.isOpen) throw new TypeError('The readable side is closed or errored.');
    this.#source.enqueue(chunk);
    if (!this.#source.wantsMore && !this.#backpressure) this.#setBackpressure(true);
  }

  /**
   * @param {() => Promise<unknown>} tellTransformer
   * @param {() => void} endOtherSide
   */
  #finish(tellTransformer, endOtherSide) {
    return (this.#finishing ??= tellTransformer().then(
      () => {
        if (this.#source.state === 'errored') throw this.#source.storedError;
        endOtherSide();
      },
      (reason) => {
        this.#error(reason);
        throw reason;
      },
    ));
  }

  /** @param {unknown} reason */
  #error(reason) {
    this.#source.error(reason);
    this.#errorWritable(reason);
  }

  /** @param {unknown} reason */
  #errorWritable(reason) {
    this.#sink.error(reason);
    if (this.#backpressure) this.#setBackpressure(false);
  }
}
defineInterface(TransformStream);

module.exports = { TransformStream };
