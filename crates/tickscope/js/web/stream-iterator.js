// `for await` over a readable stream: https://streams.spec.whatwg.org/#rs-asynciterator

const { streams } = require('../hosts/profile.js');
const { later } = require('./later.js');
const { rejecting } = require('./stream-algorithms.js');

/** @typedef {Promise<IteratorResult<unknown>>} Step */

/** @type {(ticks: number, steps: () => void) => void} */
const after = (ticks, steps) => later('iterate a stream', { ticks }, steps);

class Iteration {
  #source;
  #preventCancel;
  #reads = 0;
  #finished = false;
  /** How many calls have yet to settle. Each waits for the one before it, which is `#last`. */
  #unsettled = 0;
  /** @type {Step | undefined} */
  #last;

  /**
   * @param {import('./stream-source.js').Source} source
   * @param {boolean} preventCancel
   */
  constructor(source, preventCancel) {
    source.lock();
    this.#source = source;
    this.#preventCancel = preventCancel;
  }

  next() {
    return rejecting(() => this.#inTurn(() => this.#read()));
  }
  /** @param {unknown} value */
  return(value) {
    return rejecting(() => this.#inTurn(() => this.#leave(value)));
  }

  /** @param {() => Step} step */
  #inTurn(step) {
    const previous = this.#unsettled++ ? this.#last : undefined;
    return (this.#last = previous ? previous.then(step, step) : step());
  }

  /** @returns {Step} */
  #read() {
    const { promise, resolve, reject } = Promise.withResolvers();
    /** @type {(ticks: number, settle: () => void) => void} */
    const settleAfter = (ticks, settle) =>
      after(ticks, () => {
        this.#unsettled--;
        settle();
      });
    const end = () => resolve({ value: undefined, done: true });
    /** @param {() => void} settle */
    const endWith = (settle) => {
      this.#finish();
      settleAfter(streams.iterator.end, settle);
    };
    if (this.#finished) {
      settleAfter(0, end);
      return promise;
    }
    const ticks = this.#reads++ ? streams.iterator.next : streams.iterator.first;
    this.#source.read({
      chunk: (value) => settleAfter(ticks, () => resolve({ value, done: false })),
      close: () => endWith(end),
      error: (reason) => endWith(() => reject(reason)),
    });
    return promise;
  }

  /** @type {(value: unknown) => Step} */
  #leave(value) {
    const canceled = this.#finished || this.#preventCancel ? Promise.resolve() : this.#source.cancel(value);
    this.#finish();
    return new Promise((resolve, reject) => {
      canceled.then(() => after(streams.iterator.leave, () => resolve({ value, done: true })), reject);
    });
  }

  #finish() {
    if (!this.#finished) this.#source.unlock();
    this.#finished = true;
  }
}

const { prototype } = Iteration;
const asyncIteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}.prototype));
Object.setPrototypeOf(prototype, asyncIteratorPrototype);
Reflect.deleteProperty(prototype, 'constructor');
Object.defineProperties(prototype, {
  next: { enumerable: true },
  return: { enumerable: true },
  [Symbol.toStringTag]: { value: 'ReadableStream AsyncIterator', configurable: true },
});

module.exports = { Iteration };
