// https://w3c.github.io/IndexedDB/#factory-interface

const { INTERNAL, checkArguments, checkInternal, defineInterface } = require('../web/idl.js');
const { answer, databases } = require('./backend.js');
const { compare, toKey } = require('./keys.js');
const { deleteDatabase, open } = require('./opening.js');

class IDBFactory {
  /** @param {unknown} key */
  constructor(key) {
    checkInternal(key);
  }

  /** @type {(name: string, version?: number) => object} */
  open(name, version = undefined) {
    checkArguments(arguments.length, 1, 'open');
    if (version === undefined) return open(`${name}`, version);
    const whole = Math.trunc(version);
    if (whole >= 1 && whole <= Number.MAX_SAFE_INTEGER) return open(`${name}`, whole);
    throw new TypeError('The version must be a whole number above 0.');
  }

  /** @param {string} name */
  deleteDatabase(name) {
    checkArguments(arguments.length, 1, 'deleteDatabase');
    return deleteDatabase(`${name}`);
  }

  databases() {
    const all = Array.from(databases.values(), ({ name, committedVersion }) => ({
      name,
      version: committedVersion,
    }));
    return new Promise((resolve) =>
      answer({ label: 'indexedDB.databases() is done', wait: 'request' }, () =>
        resolve(all.filter(({ version }) => version)),
      ),
    );
  }

  /** @type {(first: unknown, second: unknown) => number} */
  cmp(first, second) {
    checkArguments(arguments.length, 2, 'cmp');
    return compare(toKey(first), toKey(second));
  }
}
defineInterface(IDBFactory);

/** @global indexedDB */
module.exports = { IDBFactory, indexedDB: new IDBFactory(INTERNAL) };
