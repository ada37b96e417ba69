// `events.once` and `events.on`, for emitters and event targets alike.

const { AbortError, wrongType } = require('./errors.js');

/** Listeners that are removed together. */
class Subscriptions {
  /** @type {(() => void)[]} */
  #removers = [];

  /** @param {any} source @param {string} name @param {(...args: any[]) => void} listener */
  add(source, name, listener) {
    const [on, off] =
      typeof source?.on === 'function'
        ? ['on', 'removeListener']
        : ['addEventListener', 'removeEventListener'];
    if (typeof source?.[on] !== 'function') throw wrongType('emitter', 'an instance of EventEmitter', source);
    source[on](name, listener);
    this.#removers.push(() => source[off](name, listener));
  }

  /** Calls `fail` on an emitter's `error` event, or when the signal aborts.
   * @param {any} source @param {string} name @param {any} signal @param {(error: unknown) => void} fail */
  addFailures(source, name, signal, fail) {
    if (name !== 'error' && typeof source.on === 'function') this.add(source, 'error', fail);
    if (signal) this.add(signal, 'abort', () => fail(new AbortError(signal)));
  }

  end() {
    for (const remove of this.#removers.splice(0)) remove();
  }
}

/**
 * Async, because Node's is: its promise settles a microtask after the event.
 * @param {any} source @param {string} name @param {{ signal?: any }} [options]
 */
async function once(source, name, { signal } = {}) {
  if (signal?.aborted) throw new AbortError(signal);
  return new Promise((resolve, reject) => {
    const subscriptions = new Subscriptions();
    subscriptions.add(source, name, (...args) => {
      subscriptions.end();
      resolve(args);
    });
    subscriptions.addFailures(source, name, signal, (error) => {
      subscriptions.end();
      reject(error);
    });
  });
}

/** @param {any} source @param {string} name @param {{ signal?: any, close?: string[], firstArgumentOnly?: boolean }} [options] */
function on(source, name, { signal, close = [], firstArgumentOnly } = {}) {
  if (signal?.aborted) throw new AbortError(signal);
  const subscriptions = new Subscriptions();
  /** @type {unknown[]} */
  const unread = [];
  /** @type {PromiseWithResolvers<unknown>[]} */
  const readers = [];
  /** @type {unknown[]} */
  const failures = [];
  let done = false;

  function finish() {
    done = true;
    subscriptions.end();
    for (const reader of readers.splice(0)) reader.resolve({ value: undefined, done });
    return Promise.resolve({ value: undefined, done });
  }
  /** @param {unknown} error */
  function fail(error) {
    if (readers.length > 0) readers.shift()?.reject(error);
    else failures.push(error);
    finish();
  }

  subscriptions.add(source, name, (...args) => {
    const value = firstArgumentOnly ? args[0] : args;
    if (readers.length > 0) readers.shift()?.resolve({ value, done: false });
    else unread.push(value);
  });
  subscriptions.addFailures(source, name, signal, fail);
  for (const closing of close) subscriptions.add(source, closing, finish);

  return {
    next() {
      if (unread.length > 0) return Promise.resolve({ value: unread.shift(), done: false });
      if (failures.length > 0) return Promise.reject(failures.pop());
      if (done) return finish();
      const reader = Promise.withResolvers();
      readers.push(reader);
      return reader.promise;
    },
    return: finish,
    throw: fail,
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

module.exports = { once, on };
