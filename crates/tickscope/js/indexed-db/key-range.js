// https://w3c.github.io/IndexedDB/#keyrange

const { INTERNAL, checkArguments, checkInternal, defineInterface, domException } = require('../web/idl.js');
const { compare, fromKey, toKey } = require('./keys.js');

/**
 * @typedef {import('./keys.js').Key} Key
 * @typedef {{ lower?: Key, upper?: Key, lowerOpen?: boolean, upperOpen?: boolean }} Range
 */

/** @type {(key: Key, range: Range) => boolean} */
const isBelow = (key, { lower, lowerOpen }) => !!lower && compare(key, lower) < (lowerOpen ? 1 : 0);
/** @type {(key: Key, range: Range) => boolean} */
const isAbove = (key, { upper, upperOpen }) => !!upper && compare(key, upper) > (upperOpen ? -1 : 0);
/** @type {(key: Key) => Range} */
const only = (key) => ({ lower: key, upper: key });

/** @type {(value: any) => Range | undefined} */
let rangeOf;

class IDBKeyRange {
  #range;

  static {
    rangeOf = (value) => (#range in Object(value) ? value.#range : undefined);
  }

  /**
   * @param {unknown} key
   * @param {Range} range
   */
  constructor(key, range) {
    checkInternal(key);
    this.#range = range;
  }

  get lower() {
    return this.#range.lower && fromKey(this.#range.lower);
  }
  get upper() {
    return this.#range.upper && fromKey(this.#range.upper);
  }
  get lowerOpen() {
    return !!this.#range.lowerOpen;
  }
  get upperOpen() {
    return !!this.#range.upperOpen;
  }

  /** @param {unknown} value */
  includes(value) {
    checkArguments(arguments.length, 1, 'includes');
    const key = toKey(value);
    return !isBelow(key, this.#range) && !isAbove(key, this.#range);
  }

  /** @param {unknown} value */
  static only(value) {
    checkArguments(arguments.length, 1, 'only');
    return new IDBKeyRange(INTERNAL, only(toKey(value)));
  }

  /** @param {unknown} lower */
  static lowerBound(lower, open = false) {
    checkArguments(arguments.length, 1, 'lowerBound');
    return new IDBKeyRange(INTERNAL, { lower: toKey(lower), lowerOpen: open, upperOpen: true });
  }

  /** @param {unknown} upper */
  static upperBound(upper, open = false) {
    checkArguments(arguments.length, 1, 'upperBound');
    return new IDBKeyRange(INTERNAL, { upper: toKey(upper), lowerOpen: true, upperOpen: open });
  }

  /**
   * @param {unknown} lower
   * @param {unknown} upper
   */
  static bound(lower, upper, lowerOpen = false, upperOpen = false) {
    checkArguments(arguments.length, 2, 'bound');
    const range = { lower: toKey(lower), upper: toKey(upper), lowerOpen, upperOpen };
    if (compare(range.lower, range.upper) > (lowerOpen || upperOpen ? -1 : 0)) {
      throw domException('DataError', 'The lower key is greater than the upper key.');
    }
    return new IDBKeyRange(INTERNAL, range);
  }
}
defineInterface(IDBKeyRange);

/** @type {(value: unknown) => Range} https://w3c.github.io/IndexedDB/#convert-a-value-to-a-key-range */
const toRange = (value) => rangeOf(value) ?? only(toKey(value));
/** @type {(value: unknown) => Range} As `toRange`, where nothing means every key. */
const toOptionalRange = (value) => (value === undefined || value === null ? {} : toRange(value));

module.exports = { IDBKeyRange, isAbove, isBelow, only, rangeOf, toRange, toOptionalRange };
