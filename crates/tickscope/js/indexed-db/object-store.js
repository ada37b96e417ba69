// https://w3c.github.io/IndexedDB/#object-store-interface

const {
  INTERNAL,
  checkArguments,
  checkInternal,
  defineInterface,
  domException,
  toDictionary,
} = require('../web/idl.js');
const { IDBIndex } = require('./index.js');
const { MISSING, canInject, checkKeyPath, evaluate, toKeyPath } = require('./key-path.js');
const { toRange } = require('./key-range.js');
const { fromKey, toKey, tryKey } = require('./keys.js');
const { namesOf } = require('./names.js');
const { defineQueries } = require('./queries.js');
const { Source } = require('./source.js');
const { buildIndex, change, deleteRange, put } = require('./storage.js');

/** @param {string} message */
const dataError = (message) => domException('DataError', message);

class IDBObjectStore {
  #source;
  /** @type {Map<object, IDBIndex>} */
  #indexes = new Map();

  static {
    defineQueries(this.prototype, (handle) => handle.#source);
  }

  /**
   * @param {unknown} key
   * @param {import('./lifetime.js').Transaction} transaction
   * @param {import('./storage.js').Store} store
   */
  constructor(key, transaction, store) {
    checkInternal(key);
    this.#source = new Source(this, transaction, store);
  }

  get name() {
    return this.#source.store.name;
  }
  set name(name) {
    this.#source.rename(`${name}`, this.#source.transaction.database.stores);
  }
  get keyPath() {
    return this.#source.keyPath;
  }
  get indexNames() {
    const { deleted, indexes } = this.#source.store;
    return namesOf(deleted ? [] : indexes);
  }
  get transaction() {
    return this.#source.transaction.target;
  }
  get autoIncrement() {
    return this.#source.store.nextKey !== undefined;
  }

  /** @param {unknown} value */
  put(value, key = undefined) {
    checkArguments(arguments.length, 1, 'put');
    return this.#write('put', value, key);
  }

  /** @param {unknown} value */
  add(value, key = undefined) {
    checkArguments(arguments.length, 1, 'add');
    return this.#write('add', value, key);
  }

  /** @param {unknown} query */
  delete(query) {
    checkArguments(arguments.length, 1, 'delete');
    const { transaction, store } = this.#writable();
    const range = toRange(query);
    return this.#source.request('delete', () => deleteRange(transaction.undo, store, range));
  }

  clear() {
    const { transaction, store } = this.#writable();
    return this.#source.request('clear', () => deleteRange(transaction.undo, store, {}));
  }

  /** @param {string} name */
  index(name) {
    checkArguments(arguments.length, 1, 'index');
    this.#source.checkExists();
    this.#source.transaction.checkNotFinished();
    return this.#handleOf(this.#indexNamed(name));
  }

  /** @type {(name: string, keyPath: any, options?: object) => IDBIndex} */
  createIndex(name, keyPath, options = undefined) {
    checkArguments(arguments.length, 2, 'createIndex');
    [name, keyPath] = [`${name}`, toKeyPath(keyPath)];
    const { multiEntry, unique } = toDictionary(options);
    const { transaction, store } = this.#source;
    this.#source.checkUpgrading();
    if (store.indexes.some((index) => index.name === name)) {
      throw domException('ConstraintError', 'An index with the specified name already exists.');
    }
    checkKeyPath(keyPath);
    if (multiEntry && typeof keyPath !== 'string') {
      throw domException(
        'InvalidAccessError',
        'The keyPath argument was an array and the multiEntry option is true.',
      );
    }
    const index = {
      name,
      keyPath,
      unique: !!unique,
      multiEntry: !!multiEntry,
      records: [],
      deleted: true,
      isNew: true,
    };
    change(transaction.undo, index, { deleted: false });
    change(transaction.undo, store, { indexes: [...store.indexes, index] });
    transaction.execute('createIndex', () => buildIndex(transaction.undo, store, index));
    return this.#handleOf(index);
  }

  /** @param {string} name */
  deleteIndex(name) {
    checkArguments(arguments.length, 1, 'deleteIndex');
    const { transaction, store } = this.#source;
    this.#source.checkUpgrading();
    const index = this.#indexNamed(name);
    /** @param {typeof store.indexes} indexes */
    const without = (indexes) => indexes.filter((other) => other !== index);
    change(transaction.undo, index, { deleted: true });
    change(transaction.undo, store, { indexes: without(store.indexes) });
    transaction.execute('deleteIndex', () =>
      change(transaction.undo, store, { builtIndexes: without(store.builtIndexes) }),
    );
  }

  /** @param {string} name */
  #indexNamed(name) {
    const index = this.#source.store.indexes.find((index) => index.name === `${name}`);
    if (!index) throw domException('NotFoundError', 'The specified index was not found.');
    return index;
  }

  /** @param {import('./storage.js').Index} index */
  #handleOf(index) {
    const handle = this.#indexes.get(index) ?? new IDBIndex(INTERNAL, this.#source, index);
    this.#indexes.set(index, handle);
    return handle;
  }

  #writable() {
    this.#source.checkUsable();
    this.#source.transaction.checkWritable();
    return this.#source;
  }

  /** @type {(method: 'add' | 'put', value: unknown, key: unknown) => object} https://w3c.github.io/IndexedDB/#add-or-put */
  #write(method, givenValue, givenKey) {
    const { transaction, store } = this.#writable();
    const { keyPath, nextKey } = store;
    if (keyPath !== null && givenKey !== undefined) {
      throw dataError('The object store uses in-line keys and the key parameter was provided.');
    }
    if (keyPath === null && !nextKey && givenKey === undefined) {
      throw dataError(
        'The object store uses out-of-line keys and has no key generator and the key parameter was not provided.',
      );
    }
    let key = givenKey === undefined ? undefined : toKey(givenKey);
    const { value, copy } = this.#source.clone(givenValue);
    if (keyPath !== null) {
      const found = evaluate(copy, keyPath);
      key = tryKey(found);
      if (!key && !(found === MISSING && nextKey && canInject(copy, `${keyPath}`))) {
        throw dataError("Evaluating the object store's key path did not yield a valid key.");
      }
    }
    const record = { key, value, overwrites: method === 'put' };
    return this.#source.request(method, () => fromKey(put(transaction.undo, store, record)));
  }
}
defineInterface(IDBObjectStore);

module.exports = { IDBObjectStore };
