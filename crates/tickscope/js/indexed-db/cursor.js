// https://w3c.github.io/IndexedDB/#cursor-interface

const { deserialize } = require('../web/deserialize.js');
const { INTERNAL, checkArguments, checkInternal, defineInterface, domException } = require('../web/idl.js');
const { evaluate } = require('./key-path.js');
const { only } = require('./key-range.js');
const { compare, fromKey, toKey, tryKey } = require('./keys.js');
const { compareEntries, seek } = require('./records.js');
const { Request } = require('./request.js');
const { deleteRange, put } = require('./storage.js');

/**
 * @typedef {import('./source.js').Source} Source
 * @typedef {import('./key-range.js').Range} Range
 * @typedef {Parameters<typeof seek>[4]} Goal
 */

/** @param {unknown} value An `[EnforceRange] unsigned long`. */
function toCount(value) {
  const count = Math.trunc(Number(value));
  if (count >= 0 && count < 2 ** 32) return count;
  throw new TypeError("Value is outside the 'unsigned long' value range.");
}

/** @type {(cursor: IDBCursor) => unknown} */
let valueOf;

class IDBCursor {
  #source;
  #range;
  #direction;
  #request;
  /** @type {import('./records.js').Entry | undefined} */
  #position;
  #hasValue = false;
  /** @type {{ key?: unknown, primaryKey?: unknown, value?: unknown }} */
  #shown = {};

  static {
    valueOf = (cursor) => cursor.#shown.value;
  }

  /**
   * @param {unknown} key
   * @param {Source} source
   * @param {Range} range
   * @param {string} direction
   */
  constructor(key, source, range, direction) {
    checkInternal(key);
    this.#source = source;
    this.#range = range;
    this.#direction = direction;
    this.#request = new Request(source.target, source.transaction.target);
    this.#move('openCursor', 1);
  }

  get source() {
    return this.#source.target;
  }
  get direction() {
    return this.#direction;
  }
  get key() {
    return this.#shown.key;
  }
  get primaryKey() {
    return this.#shown.primaryKey;
  }
  get request() {
    return this.#request.target;
  }

  /** @param {number} count */
  advance(count) {
    count = toCount(count);
    if (!count)
      throw new TypeError('A count argument with value 0 (zero) was supplied, must be greater than 0.');
    this.#checkUsable();
    this.#current();
    this.#move('advance', count);
  }

  continue(key = undefined) {
    this.#checkUsable();
    this.#current();
    this.#move('continue', 1, key === undefined ? undefined : { key: toKey(key) });
  }

  /** @type {(key: unknown, primaryKey: unknown) => void} */
  continuePrimaryKey(key, primaryKey) {
    checkArguments(arguments.length, 2, 'continuePrimaryKey');
    this.#checkUsable();
    if (!this.#source.index || this.#direction.endsWith('unique')) {
      throw domException(
        'InvalidAccessError',
        "The cursor's source is not an index, or it skips duplicates.",
      );
    }
    this.#current();
    this.#move('continuePrimaryKey', 1, { key: toKey(key), primaryKey: toKey(primaryKey) });
  }

  /** @param {unknown} given */
  update(given) {
    checkArguments(arguments.length, 1, 'update');
    const key = this.#keyToChange();
    const { transaction, store } = this.#source;
    const { value } = this.#source.clone(given);
    if (store.keyPath !== null) {
      const own = tryKey(evaluate(deserialize(value), store.keyPath));
      if (!own || compare(own, key)) throw domException('DataError', "The value's key is not the cursor's.");
    }
    const run = () => fromKey(put(transaction.undo, store, { key, value, overwrites: true }));
    return transaction.request(this, 'update', run);
  }

  delete() {
    const range = only(this.#keyToChange());
    const { transaction, store } = this.#source;
    return transaction.request(this, 'delete', () => deleteRange(transaction.undo, store, range));
  }

  #checkUsable() {
    this.#source.transaction.checkActive();
    this.#source.checkExists();
  }

  #current() {
    if (this.#hasValue && this.#position) return this.#position;
    throw domException('InvalidStateError', 'The cursor is being iterated or has iterated past its end.');
  }

  #keyToChange() {
    this.#source.transaction.checkActive();
    this.#source.transaction.checkWritable();
    this.#source.checkExists();
    const { primaryKey } = this.#current();
    if (this instanceof IDBCursorWithValue) return primaryKey;
    throw domException('InvalidStateError', 'The cursor is a key cursor.');
  }

  /** @type {(method: string, count: number, goal?: Goal) => void} */
  #move(method, count, goal) {
    if (goal && compareEntries(this.#current(), goal) !== (this.#direction.startsWith('next') ? -1 : 1)) {
      throw domException('DataError', "The parameter is not past this cursor's position.");
    }
    this.#hasValue = false;
    const run = () => {
      let entry = this.#position;
      do entry = seek(this.#source.table.records, this.#range, this.#direction, entry, goal);
      while (entry && --count);
      this.#position = entry;
      this.#hasValue = !!entry;
      this.#shown = {};
      if (!entry) return null;
      const value = this instanceof IDBCursorWithValue ? deserialize(entry.value) : undefined;
      this.#shown = { key: fromKey(entry.key), primaryKey: fromKey(entry.primaryKey), value };
      return this;
    };
    this.#source.transaction.execute(method, run, this.#request);
  }
}
defineInterface(IDBCursor);

class IDBCursorWithValue extends IDBCursor {
  get value() {
    return valueOf(this);
  }
}
defineInterface(IDBCursorWithValue);

/** @type {(source: Source, range: Range, direction: string, hasValues: boolean) => object} */
const openCursor = (source, range, direction, hasValues) =>
  new (hasValues ? IDBCursorWithValue : IDBCursor)(INTERNAL, source, range, direction).request;

module.exports = { IDBCursor, IDBCursorWithValue, openCursor, toCount };
