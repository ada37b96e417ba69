// https://w3c.github.io/IndexedDB/#database-interface

const loop = require('native:loop');
const { defineHandlers } = require('../web/event-handlers.js');
const { EventTarget, fire } = require('../web/event-target.js');
const {
  INTERNAL,
  checkArguments,
  checkInternal,
  defineInterface,
  domException,
  toDictionary,
} = require('../web/idl.js');
const { disconnect } = require('./backend.js');
const { checkKeyPath, toKeyPath } = require('./key-path.js');
const { Transaction } = require('./lifetime.js');
const { namesOf } = require('./names.js');
const { IDBVersionChangeEvent } = require('./request.js');
const { change, deleteRange } = require('./storage.js');
const { IDBTransaction, storeNamed } = require('./transaction.js');

/** @typedef {import('./storage.js').Store} Store */

/** What a connection holds. Programs see it through its `target`. */
class Connection {
  agent = loop.agent;
  closePending = false;
  transactions = 0;
  /** @type {Transaction | undefined} */
  upgrade;
  /** @type {IDBDatabase} */
  target = new IDBDatabase(INTERNAL, this);

  /** @param {import('./backend.js').Database} database */
  constructor(database) {
    this.database = database;
    this.version = database.version;
    this.stores = database.stores;
    database.connections.push(this);
  }

  /** @type {(oldVersion: number, newVersion: number | null) => void} */
  askToClose(oldVersion, newVersion) {
    if (!this.closePending)
      fire(this.target, new IDBVersionChangeEvent('versionchange', { oldVersion, newVersion }));
  }

  /** @type {(mode: string, scope: Store[] | null, durability: string, finish: Transaction['finish']) => Transaction} */
  begin(mode, scope, durability, finish) {
    this.transactions++;
    const transaction = new Transaction(this.database, mode, scope, (committed, announce) => {
      finish(committed, announce);
      this.transactions--;
      if (this.closePending) this.close();
    });
    transaction.target = new IDBTransaction(INTERNAL, transaction, this, durability);
    return transaction;
  }

  /** https://w3c.github.io/IndexedDB/#close-a-database-connection */
  close() {
    this.closePending = true;
    if (!this.transactions) disconnect(this.database, this);
  }

  activeUpgrade() {
    if (!this.upgrade)
      throw domException('InvalidStateError', 'The database is not running a version change transaction.');
    this.upgrade.checkActive();
    return this.upgrade;
  }

  /** @type {(upgrade: Transaction, schema: { stores: Store[] } | { version: number }) => void} */
  alter({ undo }, schema) {
    for (const holder of [this, this.database]) change(undo, holder, schema);
  }
}

class IDBDatabase extends EventTarget {
  #connection;

  /**
   * @param {unknown} key
   * @param {Connection} connection
   */
  constructor(key, connection) {
    checkInternal(key);
    super();
    this.#connection = connection;
  }

  get name() {
    return this.#connection.database.name;
  }
  get version() {
    return this.#connection.version;
  }
  get objectStoreNames() {
    return namesOf(this.#connection.stores);
  }

  /** @param {unknown} storeNames */
  transaction(storeNames, mode = 'readonly', options = undefined) {
    checkArguments(arguments.length, 1, 'transaction');
    const connection = this.#connection;
    const names = new Set([toKeyPath(storeNames)].flat());
    const { durability = 'default' } = toDictionary(options);
    const badMode = () =>
      new TypeError(`The mode provided ('${mode}') is not one of 'readonly' or 'readwrite'.`);
    if (!['readonly', 'readwrite', 'versionchange'].includes(mode)) throw badMode();
    if (connection.upgrade)
      throw domException('InvalidStateError', 'A version change transaction is running.');
    if (connection.closePending)
      throw domException('InvalidStateError', 'The database connection is closing.');
    const scope = Array.from(names, (name) => storeNamed(connection.stores, name));
    if (!scope.length) throw domException('InvalidAccessError', 'The storeNames parameter was empty.');
    if (mode === 'versionchange') throw badMode();
    const transaction = connection.begin(mode, scope, durability, (_, announce) => announce());
    // https://w3c.github.io/IndexedDB/#cleanup-indexed-database-transactions
    loop.afterCheckpoint(() => transaction.deactivate());
    return transaction.target;
  }

  close() {
    this.#connection.close();
  }

  /** @param {string} name */
  createObjectStore(name, options = undefined) {
    checkArguments(arguments.length, 1, 'createObjectStore');
    const connection = this.#connection;
    name = `${name}`;
    const { autoIncrement, keyPath: given = null } = toDictionary(options);
    const keyPath = given === null ? null : toKeyPath(given);
    const upgrade = connection.activeUpgrade();
    if (keyPath !== null) checkKeyPath(keyPath);
    if (connection.stores.some((store) => store.name === name)) {
      throw domException('ConstraintError', 'An object store with the specified name already exists.');
    }
    if (autoIncrement && (keyPath === '' || Array.isArray(keyPath))) {
      throw domException('InvalidAccessError', 'A key generator needs a key path that is one name, or none.');
    }
    const nextKey = autoIncrement ? 1 : undefined;
    const store = {
      name,
      keyPath,
      nextKey,
      records: [],
      indexes: [],
      builtIndexes: [],
      deleted: true,
      isNew: true,
    };
    change(upgrade.undo, store, { deleted: false });
    connection.alter(upgrade, { stores: [...connection.stores, store] });
    return upgrade.target.objectStore(name);
  }

  /** @param {string} name */
  deleteObjectStore(name) {
    checkArguments(arguments.length, 1, 'deleteObjectStore');
    const connection = this.#connection;
    const upgrade = connection.activeUpgrade();
    const store = storeNamed(connection.stores, `${name}`);
    change(upgrade.undo, store, { deleted: true });
    connection.alter(upgrade, { stores: connection.stores.filter((other) => other !== store) });
    upgrade.execute('deleteObjectStore', () => deleteRange(upgrade.undo, store, {}));
  }
}
defineInterface(IDBDatabase);
defineHandlers(IDBDatabase.prototype, ['abort', 'close', 'error', 'versionchange']);

module.exports = { Connection, IDBDatabase };
