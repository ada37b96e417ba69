// What readable and writable streams share: the program's methods and strategy, the queue, and their promises.

const { streams } = require('../hosts/profile.js');
const { toDictionary } = require('./idl.js');

/**
 * @typedef {(...args: any[]) => Promise<unknown>} Algorithm
 * @typedef {{ highWaterMark: number, sizeOf: (chunk: unknown) => number }} Strategy
 */

/** @type {(value: unknown, name: string) => Function | undefined} */
function toCallback(value, name) {
  if (value === undefined || typeof value === 'function') return value;
  throw new TypeError(`'${name}' must be a function.`);
}

/**
 * Reads a method of the program's source, sink or transformer. The algorithm gives its result or exception as a
 * promise, except that `start` throws.
 * @param {unknown} underlying
 * @param {string} name
 * @param {Function} [fallback]
 * @returns {Algorithm}
 */
function toAlgorithm(underlying, name, fallback) {
  const method =
    toCallback(underlying === undefined ? undefined : toDictionary(underlying)[name], name) ?? fallback;
  const isWrapped = streams.wrapped.includes(name);
  return (...args) => {
    try {
      const result = method && Reflect.apply(method, underlying, args);
      return isWrapped ? new Promise((resolve) => resolve(result)) : Promise.resolve(result);
    } catch (error) {
      if (name === 'start') throw error;
      return Promise.reject(error);
    }
  };
}

/** @type {(highWaterMark: number) => Strategy} */
const counting = (highWaterMark) => ({ highWaterMark, sizeOf: () => 1 });

/**
 * Reads a queuing strategy. Its faults show only once the usual mark is known, after the source has been read.
 * @param {unknown} strategy
 * @returns {(usualMark: number) => Strategy}
 */
function toStrategy(strategy) {
  if (strategy === undefined) return counting;
  const given = toDictionary(strategy).highWaterMark;
  const mark = given === undefined ? undefined : +given;
  const size = toCallback(toDictionary(strategy).size, 'size');
  return (usualMark) => {
    const highWaterMark = mark ?? usualMark;
    if (!(highWaterMark >= 0)) throw new RangeError('The high water mark must not be negative.');
    return size ? { highWaterMark, sizeOf: (chunk) => +size(chunk) } : counting(highWaterMark);
  };
}

/**
 * https://streams.spec.whatwg.org/#queue-with-sizes
 * @template Item
 */
class SizedQueue {
  /** @type {{ item: Item, size: number }[]} */
  #entries = [];
  total = 0;

  get isEmpty() {
    return this.#entries.length === 0;
  }
  get first() {
    return this.#entries[0]?.item;
  }
  /** @type {(item: Item, size: number) => void} */
  add(item, size) {
    if (!(size >= 0 && size < Infinity))
      throw new RangeError("A chunk's size must be finite and not negative.");
    this.#entries.push({ item, size });
    this.total += size;
  }
  take() {
    const { item, size } = /** @type {{ item: Item, size: number }} */ (this.#entries.shift());
    this.total = Math.max(0, this.total - size);
    return item;
  }
}

/** A reader's or a writer's `closed` or `ready`: never reported as an unhandled rejection. */
class Status {
  /** @type {PromiseWithResolvers<void>} */
  #current = Promise.withResolvers();
  #settled = false;

  get promise() {
    return this.#current.promise;
  }
  /** Makes it pending again. */
  renew() {
    if (this.#settled) this.#current = Promise.withResolvers();
    this.#settled = false;
  }
  resolve() {
    this.#settled = true;
    this.#current.resolve();
  }
  /** @param {unknown} reason */
  reject(reason) {
    this.renew();
    this.#settled = true;
    this.#current.promise.catch(() => {});
    this.#current.reject(reason);
  }
}

/**
 * A method that returns a promise rejects it, and never throws.
 * @template T
 * @param {() => Promise<T>} steps
 */
function rejecting(steps) {
  try {
    return steps();
  } catch (error) {
    return Promise.reject(error);
  }
}

module.exports = { SizedQueue, Status, counting, rejecting, toAlgorithm, toStrategy };
