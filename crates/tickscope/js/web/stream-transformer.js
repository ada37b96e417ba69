// What joins the two sides of a transform stream: https://streams.spec.whatwg.org/#ts-abstract-ops

const { streams } = require('../hosts/profile.js');
const { Sink } = require('./stream-sink.js');
const { rejecting } = require('./stream-algorithms.js');
const { Source } = require('./stream-source.js');

/**
 * @typedef {import('./stream-algorithms.js').Strategy} Strategy
 * @typedef {Record<'transform' | 'flush' | 'cancel', import('./stream-algorithms.js').Algorithm>} Algorithms
 */

class Transformer {
  /** @type {PromiseWithResolvers<void>} Resolves when `#backpressure` next changes. */
  #change = Promise.withResolvers();
  #backpressure = true;
  /** @type {Promise<void> | undefined} The one closing, aborting or cancelling. */
  #finishing;

  /**
   * @param {Strategy} writable
   * @param {Strategy} readable
   */
  constructor(writable, readable) {
    this.sink = new Sink(writable);
    this.source = new Source(readable);
  }

  /**
   * @param {Algorithms} algorithms
   * @param {() => unknown} callStart
   */
  start({ transform, flush, cancel }, callStart) {
    const { sink, source } = this;
    const started = Promise.withResolvers();
    const start = () => new Promise((resolve) => resolve(started.promise));
    const failSource = (/** @type {unknown} */ reason) => source.error(reason);
    const failSink = (/** @type {unknown} */ reason) => this.#errorWritable(reason);
    sink.start({
      start,
      write: (chunk) => this.#write(() => transform(chunk)),
      close: () => this.#finish(flush, source, () => source.close(), failSource),
      abort: (reason) =>
        this.#finish(
          () => cancel(reason),
          source,
          () => failSource(reason),
          failSource,
        ),
    });
    source.start({
      start,
      pull: () => this.#setBackpressure(false),
      cancel: (reason) =>
        this.#finish(
          () => cancel(reason),
          sink,
          () => failSink(reason),
          failSink,
        ),
    });
    started.resolve(callStart());
  }

  /** @param {unknown} chunk */
  enqueue(chunk) {
    if (!this.source.isOpen) throw new TypeError('The readable side is closed or errored.');
    try {
      this.source.enqueue(chunk);
    } catch (error) {
      this.#errorWritable(error);
      throw this.source.storedError;
    }
    if (!this.source.wantsMore && !this.#backpressure) this.#setBackpressure(true);
  }

  /** @param {unknown} reason */
  error(reason) {
    this.source.error(reason);
    this.#errorWritable(reason);
  }

  terminate() {
    this.source.close();
    this.#errorWritable(new TypeError('The stream has been terminated.'));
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
        this.error(reason);
        throw reason;
      });
    if (!this.#backpressure) return perform();
    const resume = () => {
      if (this.sink.hasFailed) throw this.sink.storedError;
      return perform();
    };
    const { promise } = this.#change;
    if (!streams.resumesWritesDirectly) return promise.then(resume);
    /** @type {(written: () => void, failed: () => void) => unknown} */
    const then = (written, failed) => promise.then(() => rejecting(resume).then(written, failed));
    // oxlint-disable-next-line no-thenable -- It stands in for a promise, whose ticks it saves.
    return /** @type {Promise<unknown>} */ ({ then });
  }

  /**
   * @param {() => Promise<unknown>} tellTransformer
   * @param {{ state: string, storedError: unknown }} otherSide
   * @param {() => void} endOtherSide
   * @param {(reason: unknown) => void} failOtherSide
   */
  #finish(tellTransformer, otherSide, endOtherSide, failOtherSide) {
    if (this.#finishing) return this.#finishing;
    const { promise, resolve, reject } = /** @type {PromiseWithResolvers<void>} */ (Promise.withResolvers());
    this.#finishing = promise;
    tellTransformer().then(
      () => {
        if (otherSide.state === 'errored') return reject(otherSide.storedError);
        endOtherSide();
        resolve();
      },
      (reason) => {
        failOtherSide(reason);
        reject(reason);
      },
    );
    return promise;
  }

  /** @param {unknown} reason */
  #errorWritable(reason) {
    this.sink.error(reason);
    if (this.#backpressure) this.#setBackpressure(false);
  }
}

module.exports = { Transformer };
