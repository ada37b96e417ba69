// A store or an index as one transaction sees it.

const { domException } = require('../web/idl.js');
const { deserialize } = require('../web/deserialize.js');
const { serialize } = require('../web/serialize.js');
const { toKeyPath } = require('./key-path.js');
const { change } = require('./storage.js');

class Source {
  /**
   * @param {object} target The `IDBObjectStore` or `IDBIndex`.
   * @param {import('./lifetime.js').Transaction} transaction
   * @param {import('./storage.js').Store} store
   * @param {import('./storage.js').Index} [index]
   */
  constructor(target, transaction, store, index) {
    this.target = target;
    this.transaction = transaction;
    this.store = store;
    this.index = index;
    this.table = index ?? store;
    /** The program gets the same list each time, and not the stored one. */
    this.keyPath = this.table.keyPath && toKeyPath(this.table.keyPath);
  }

  checkExists() {
    if (!this.store.deleted && !this.table.deleted) return;
    throw domException(
      'InvalidStateError',
      `The ${this.index ? 'index or its ' : ''}object store has been deleted.`,
    );
  }

  checkUsable() {
    this.checkExists();
    this.transaction.checkActive();
  }

  checkUpgrading() {
    if (this.transaction.mode !== 'versionchange') {
      throw domException('InvalidStateError', 'The database is not running a version change transaction.');
    }
    this.checkUsable();
  }

  /** @type {(method: string, run: () => unknown) => object} */
  request(method, run) {
    return this.transaction.request(this.target, method, run);
  }

  /** @type {(name: string, siblings: { name: string }[]) => void} */
  rename(name, siblings) {
    const { table } = this;
    this.checkUpgrading();
    if (name === table.name) return;
    if (siblings.some((other) => other.name === name))
      throw domException('ConstraintError', 'The name is taken.');
    // One that an abort deletes keeps its last name.
    change(table.isNew ? [] : this.transaction.undo, table, { name });
  }

  /**
   * https://w3c.github.io/IndexedDB/#clone. The value's getters find the transaction inactive.
   * @param {unknown} given
   */
  clone(given) {
    const { transaction } = this;
    transaction.state = 'inactive';
    try {
      const value = serialize(given);
      return { value, copy: this.keyPath === null ? undefined : deserialize(value) };
    } finally {
      if (transaction.state === 'inactive') transaction.state = 'active';
    }
  }
}

module.exports = { Source };
