// How a stream calls the methods of the program's source, sink or transformer.

const { streams } = require('../hosts/profile.js');
const { toDictionary } = require('./idl.js');

/**
 * Gives the method's result or exception as a promise. Only `start` throws.
 * @param {unknown} underlying
 * @param {string} name
 * @param {unknown[]} lastArgs
 * @returns {(...args: unknown[]) => Promise<unknown>}
 */
function toAlgorithm(underlying, name, ...lastArgs) {
  const method = toDictionary(underlying)[name];
  if (method !== undefined && typeof method !== 'function')
    throw new TypeError(`'${name}' must be a function.`);
  return (...args) => {
    try {
      const result = method?.call(underlying, ...args, ...lastArgs);
      return streams.wrapped.includes(name)
        ? new Promise((resolve) => resolve(result))
        : Promise.resolve(result);
    } catch (error) {
      if (name === 'start') throw error;
      return Promise.reject(error);
    }
  };
}

/**
 * @param {unknown} strategy
 * @param {number} usualMark
 * @returns {[highWaterMark: number, sizeOf: (chunk: unknown) => number]}
 */
function toStrategy(strategy, usualMark) {
  const { highWaterMark = usualMark, size = () => 1 } = toDictionary(strategy);
  if (!(highWaterMark >= 0)) throw new RangeError('The high water mark must not be negative.');
  /** @param {unknown} chunk */
  const sizeOf = (chunk) => {
    const result = +size(chunk);
    if (result >= 0 && result < Infinity) return result;
    throw new RangeError("A chunk's size must be finite and not negative.");
  };
  return [+highWaterMark, sizeOf];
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

module.exports = { toAlgorithm, toStrategy, Status };
