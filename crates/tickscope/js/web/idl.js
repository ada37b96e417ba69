// The little of Web IDL that every interface needs.

const { defineInterface } = require('./interface.js');

/** Passed first to a constructor that programs may not call. */
const INTERNAL = Symbol('internal');

/** @param {unknown} key */
function checkInternal(key) {
  if (key !== INTERNAL) throw new TypeError('Illegal constructor');
}

/**
 * @param {number} given
 * @param {number} needed
 * @param {string} name
 */
function checkArguments(given, needed, name) {
  if (given >= needed) return;
  const wanted = needed === 1 ? '1 argument' : `${needed} arguments`;
  throw new TypeError(`Failed to execute '${name}': ${wanted} required, but only ${given} present.`);
}

/**
 * @param {any} value
 * @returns {Record<string, any>}
 */
function toDictionary(value) {
  if (value === undefined || value === null) return {};
  if (Object(value) !== value) throw new TypeError('The options must be an object.');
  return value;
}

/**
 * An `[EnforceRange] unsigned long long`.
 * @param {any} value
 */
function toMilliseconds(value) {
  const whole = Math.trunc(+value);
  if (whole >= 0 && whole <= Number.MAX_SAFE_INTEGER) return whole;
  throw new TypeError('The delay must be a finite number, and not negative.');
}

/**
 * The only object of a new interface. Its plain values become read-only attributes.
 * @template {object} T
 * @param {string} name
 * @param {T} members
 * @param {new () => object} [Base]
 * @returns {[type: Function, object: T]}
 */
function singleton(name, members, Base = class {}) {
  class Singleton extends Base {
    /** @param {unknown} key */
    constructor(key) {
      checkInternal(key);
      super();
    }
  }
  for (const [key, member] of Object.entries(Object.getOwnPropertyDescriptors(members))) {
    const isPlain = 'value' in member && typeof member.value !== 'function';
    Object.defineProperty(
      Singleton.prototype,
      key,
      isPlain ? { configurable: true, get: () => member.value } : member,
    );
  }
  defineInterface(Object.defineProperty(Singleton, 'name', { value: name }));
  return [Singleton, /** @type {T} */ (new Singleton(INTERNAL))];
}

/** Returning `target` from `super()` lets a subclass put its private field there. */
class Stamp {
  /** @param {object} target */
  constructor(target) {
    return target;
  }
}

/**
 * @param {string} name
 * @param {string} message
 * @returns {Error}
 */
function domException(name, message) {
  const { DOMException } = require('./dom-exception.js');
  return new DOMException(message, name);
}

module.exports = {
  INTERNAL,
  Stamp,
  singleton,
  checkInternal,
  checkArguments,
  toDictionary,
  toMilliseconds,
  defineInterface,
  domException,
};
