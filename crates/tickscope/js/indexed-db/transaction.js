// https://w3c.github.io/IndexedDB/#transaction

const { defineHandlers } = require('../web/event-handlers.js');
const { EventTarget, GET_PARENT } = require('../web/event-target.js');
const { INTERNAL, checkArguments, checkInternal, defineInterface, domException } = require('../web/idl.js');
const { namesOf } = require('./names.js');
const { IDBObjectStore } = require('./object-store.js');

/** @typedef {import('./storage.js').Store} Store */

/** @type {(stores: Store[], name: string) => Store} */
function storeNamed(stores, name) {
  const store = stores.find((store) => store.name === name);
  if (!store) throw domException('NotFoundError', `The object store '${name}' was not found.`);
  return store;
}

class IDBTransaction extends EventTarget {
  #transaction;
  #connection;
  #durability;
  /** @type {Map<Store, IDBObjectStore>} */
  #handles = new Map();

  /**
   * @param {unknown} key
   * @param {import('./lifetime.js').Transaction} transaction
   * @param {{ target: object, stores: Store[] }} connection
   * @param {string} durability
   */
  constructor(key, transaction, connection, durability) {
    checkInternal(key);
    super();
    this.#transaction = transaction;
    this.#connection = connection;
    this.#durability = durability;
  }

  get #stores() {
    return this.#transaction.claim.scope ?? this.#connection.stores;
  }

  get objectStoreNames() {
    return namesOf(this.#stores);
  }
  get mode() {
    return this.#transaction.mode;
  }
  get durability() {
    return this.#durability;
  }
  get db() {
    return this.#connection.target;
  }
  get error() {
    return this.#transaction.error;
  }

  /** @param {string} name */
  objectStore(name) {
    checkArguments(arguments.length, 1, 'objectStore');
    this.#transaction.checkNotFinished();
    const store = storeNamed(this.#stores, `${name}`);
    const handle = this.#handles.get(store) ?? new IDBObjectStore(INTERNAL, this.#transaction, store);
    this.#handles.set(store, handle);
    return handle;
  }

  commit() {
    const transaction = this.#transaction;
    if (transaction.state !== 'active')
      throw domException('InvalidStateError', 'The transaction is not active.');
    transaction.wasEnded = true;
    transaction.state = 'committing';
    transaction.goOn();
  }

  abort() {
    this.#transaction.wasEnded = true;
    this.#transaction.checkNotFinished();
    this.#transaction.abort(null);
  }

  [GET_PARENT]() {
    return this.#connection.target;
  }
}
defineInterface(IDBTransaction);
defineHandlers(IDBTransaction.prototype, ['abort', 'complete', 'error']);

module.exports = { IDBTransaction, storeNamed };
