// https://html.spec.whatwg.org/#the-domstringlist-interface

const { INTERNAL, checkInternal, defineInterface } = require('../web/idl.js');

class DOMStringList {
  #names;

  /**
   * @param {unknown} key
   * @param {string[]} names
   */
  constructor(key, names) {
    checkInternal(key);
    this.#names = names;
    names.forEach((value, index) => Object.defineProperty(this, index, { value, enumerable: true }));
  }

  get length() {
    return this.#names.length;
  }
  /** @param {number} index */
  item(index) {
    return this.#names[index >>> 0] ?? null;
  }
  /** @param {string} name */
  contains(name) {
    return this.#names.includes(`${name}`);
  }
  [Symbol.iterator]() {
    return this.#names.values();
  }
}
defineInterface(DOMStringList);

/** @param {{ name: string }[]} tables https://w3c.github.io/IndexedDB/#create-a-sorted-name-list */
const namesOf = (tables) => new DOMStringList(INTERNAL, Array.from(tables, ({ name }) => name).sort());

module.exports = { DOMStringList, namesOf };
