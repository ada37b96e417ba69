// https://nodejs.org/docs/latest-v20.x/api/timers.html#timers-promises-api

const { AbortError, wrongType } = require('./errors.js');
const timers = require('./timer-handles.js');

/** @typedef {{ signal?: any, ref?: boolean }} Options */

/**
 * @template {{ unref(): unknown }} Handle
 * @param {(resolve: (value: unknown) => void) => Handle} start
 * @param {(handle: Handle) => void} cancel
 * @param {Options} options
 */
function wait(start, cancel, options) {
  if (Object(options) !== options) return Promise.reject(wrongType('options', 'of type object', options));
  const { signal, ref = true } = options;
  if (signal?.aborted) return Promise.reject(new AbortError(signal));
  const { promise, resolve, reject } = Promise.withResolvers();
  const handle = start(resolve);
  if (!ref) handle.unref();
  if (!signal) return promise;

  function abort() {
    cancel(handle);
    reject(new AbortError(signal));
  }
  signal.addEventListener('abort', abort);
  // With a signal, Node's promise settles six microtasks after the timer.
  return promise
    .then()
    .finally(() => signal.removeEventListener('abort', abort))
    .then();
}

/** @param {number} [delay] @param {unknown} [value] @param {Options} [options] */
function setTimeout(delay, value, options = {}) {
  return wait((resolve) => timers.setTimeout(resolve, delay, value), timers.clearTimeout, options);
}

/** @param {unknown} [value] @param {Options} [options] */
function setImmediate(value, options = {}) {
  return wait((resolve) => timers.setImmediate(resolve, value), timers.clearImmediate, options);
}

/**
 * Yields once for each period, even those that passed while the consumer was busy.
 * @param {number} [delay] @param {unknown} [value] @param {Options} [options]
 */
async function* setInterval(delay, value, { signal, ref = true } = {}) {
  if (signal?.aborted) throw new AbortError(signal);
  let owed = 0;
  /** @type {((outcome?: unknown) => void) | undefined} */
  let wake;
  const interval = timers.setInterval(() => {
    owed++;
    wake?.();
    wake = undefined;
  }, delay);
  if (!ref) interval.unref();
  function abort() {
    interval.close();
    wake?.(Promise.reject(new AbortError(signal)));
  }
  signal?.addEventListener('abort', abort);
  try {
    while (owed > 0 || !signal?.aborted) {
      if (owed === 0) await new Promise((resolve) => (wake = resolve));
      yield value;
      owed--;
    }
    throw new AbortError(signal);
  } finally {
    interval.close();
    signal?.removeEventListener('abort', abort);
  }
}

const scheduler = {
  /** @param {number} delay @param {Options} [options] */
  wait: (delay, options) => setTimeout(delay, undefined, options),
  yield: () => setImmediate(),
};

module.exports = { setTimeout, setImmediate, setInterval, scheduler };
