// https://w3c.github.io/IndexedDB/#index-interface

const { checkInternal, defineInterface } = require('../web/idl.js');
const { defineQueries } = require('./queries.js');
const { Source } = require('./source.js');

class IDBIndex {
  #source;
  #owner;
  #index;

  static {
    defineQueries(this.prototype, (handle) => handle.#source);
  }

  /**
   * @param {unknown} key
   * @param {Source} owner
   * @param {import('./storage.js').Index} index
   */
  constructor(key, owner, index) {
    checkInternal(key);
    this.#source = new Source(this, owner.transaction, owner.store, index);
    this.#owner = owner.target;
    this.#index = index;
  }

  get name() {
    return this.#index.name;
  }
  set name(name) {
    this.#source.rename(`${name}`, this.#source.store.indexes);
  }
  get objectStore() {
    return this.#owner;
  }
  get keyPath() {
    return this.#source.keyPath;
  }
  get multiEntry() {
    return this.#index.multiEntry;
  }
  get unique() {
    return this.#index.unique;
  }
}
defineInterface(IDBIndex);

module.exports = { IDBIndex };
