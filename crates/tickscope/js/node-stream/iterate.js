// `for await` over a readable stream.

const { nodeStreams: traits } = require('../hosts/profile.js');
const { abandon, watch } = require('./finished.js');

/** @typedef {{ destroyOnReturn?: boolean }} Options */

const END = Object.freeze({ done: true, value: undefined });

class Reading {
  #stream;
  #options;
  /** @type {((value?: unknown) => void) | undefined} */
  #sleeper;
  /** @type {{ error: unknown } | undefined} */
  #outcome;
  #wake = () => this.#sleeper?.();
  #stopWatching;

  /** @param {any} stream @param {Options} [options] */
  constructor(stream, options) {
    this.#stream = stream;
    this.#options = options;
    stream.on('readable', this.#wake);
    this.#stopWatching = watch(stream, { writable: false }, (error) => {
      this.#outcome = { error };
      this.#wake();
    });
  }

  /** @returns {IteratorResult<unknown> | undefined} Undefined if there is nothing to tell yet. */
  poll() {
    const value = this.#stream.destroyed ? null : this.#stream.read();
    if (value !== null) return { done: false, value };
    if (this.#outcome?.error) throw this.#outcome.error;
    return this.#outcome && END;
  }

  change() {
    return new Promise((resolve) => (this.#sleeper = resolve));
  }

  stop() {
    const [stream, outcome] = [this.#stream, this.#outcome];
    const mayDestroy = outcome?.error || this.#options?.destroyOnReturn !== false;
    if (mayDestroy && (!outcome || stream._readableState.autoDestroy)) return abandon(stream);
    stream.off('readable', this.#wake);
    this.#stopWatching();
  }
}

/** @param {unknown} stream @param {Options} [options] */
async function* generate(stream, options) {
  const reading = new Reading(stream, options);
  try {
    for (let result; (result = reading.poll()) !== END;) {
      if (result) yield result.value;
      else await reading.change();
    }
  } finally {
    reading.stop();
  }
}

/** @param {unknown} stream @param {Options} [options] */
function iterateDirectly(stream, options) {
  /** @type {Reading | undefined} */
  let reading;
  let isOver = false;
  /** @type {(() => boolean)[]} The calls that have yet to settle. Each says whether it now could. */
  const calls = [];
  const stop = () => {
    if (!isOver) reading?.stop();
    isOver = true;
  };
  const serve = () => {
    while (calls[0]?.()) calls.shift();
    if (calls.length) reading?.change().then(serve);
  };
  /** @param {() => IteratorResult<unknown> | undefined} step */
  const inTurn = (step) =>
    new Promise((resolve, reject) => {
      const call = () => {
        try {
          const result = step();
          if (!result) return false;
          if (result.done) stop();
          resolve(result);
        } catch (error) {
          stop();
          reject(error);
        }
        return true;
      };
      if (calls.push(call) === 1) serve();
    });
  const poll = () => {
    reading ??= new Reading(stream, options);
    return reading.poll();
  };
  return {
    next: () => inTurn(() => (isOver ? END : poll())),
    return: (/** @type {unknown} */ value) => inTurn(() => ({ done: true, value })),
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

module.exports = { iterate: traits?.iteratesByGenerator ? generate : iterateDirectly };
