// https://html.spec.whatwg.org/#the-storage-interface
// Each run starts with empty storage. There is one page, so `storage` events never fire.

const { INTERNAL, checkArguments, checkInternal, defineInterface, domException } = require('./idl.js');

/** In UTF-16 code units, of keys and values together. */
const QUOTA = 5 * 1024 * 1024;

class Items {
  /** @type {Map<string, string>} */
  map = new Map();
  #size = 0;
  /** @type {string[] | undefined} Made when asked for, and dropped when a key goes from its middle. */
  #keys;

  /** @param {number} index */
  keyAt(index) {
    return (this.#keys ??= [...this.map.keys()])[index];
  }

  /** @type {(key: string, value: string) => void} */
  set(key, value) {
    const size = this.#size - this.#sizeOf(key) + key.length + value.length;
    if (size > QUOTA)
      throw domException('QuotaExceededError', `Setting the value of '${key}' exceeded the quota.`);
    this.#size = size;
    if (!this.map.has(key)) this.#keys?.push(key);
    this.map.set(key, value);
  }

  /** @param {string} key */
  delete(key) {
    this.#size -= this.#sizeOf(key);
    if (!this.map.delete(key)) return;
    if (this.#keys?.at(-1) === key) this.#keys.pop();
    else if (this.#keys?.[0] === key) this.#keys.shift();
    else this.#keys = undefined;
  }

  /** @param {string} key */
  #sizeOf(key) {
    const value = this.map.get(key);
    return value === undefined ? 0 : key.length + value.length;
  }
}

/** @type {Map<unknown, Items>} */
const stores = new Map();

/** @param {unknown} storage */
function itemsOf(storage) {
  const items = stores.get(storage);
  if (!items) throw new TypeError('Illegal invocation');
  return items;
}

class Storage {
  /** @param {unknown} key */
  constructor(key) {
    checkInternal(key);
  }

  get length() {
    return itemsOf(this).map.size;
  }
  /** @param {number} index */
  key(index) {
    checkArguments(arguments.length, 1, 'key');
    return itemsOf(this).keyAt(index >>> 0) ?? null;
  }
  /** @param {string} key */
  getItem(key) {
    checkArguments(arguments.length, 1, 'getItem');
    return itemsOf(this).map.get(`${key}`) ?? null;
  }
  /** @type {(key: string, value: string) => void} */
  setItem(key, value) {
    checkArguments(arguments.length, 2, 'setItem');
    itemsOf(this).set(`${key}`, `${value}`);
  }
  /** @param {string} key */
  removeItem(key) {
    checkArguments(arguments.length, 1, 'removeItem');
    itemsOf(this).delete(`${key}`);
  }
  clear() {
    const items = itemsOf(this);
    for (const key of items.map.keys()) items.delete(key);
  }
}
defineInterface(Storage);

/** A storage whose items are also its properties, unless a method has the name. */
function createStorage() {
  const items = new Items();
  /** @type {(target: object, key: string | symbol) => key is string} */
  const namesItem = (target, key) => typeof key === 'string' && !(key in target);
  const storage = new Proxy(new Storage(INTERNAL), {
    get: (target, key, self) =>
      namesItem(target, key) ? items.map.get(key) : Reflect.get(target, key, self),
    has: (target, key) => (namesItem(target, key) ? items.map.has(key) : key in target),
    set(target, key, value) {
      if (!namesItem(target, key)) return Reflect.set(target, key, value);
      items.set(key, `${value}`);
      return true;
    },
    deleteProperty(target, key) {
      if (namesItem(target, key)) items.delete(key);
      return Reflect.deleteProperty(target, key);
    },
    ownKeys: (target) => [...new Set([...items.map.keys(), ...Reflect.ownKeys(target)])],
    getOwnPropertyDescriptor: (target, key) =>
      namesItem(target, key) && items.map.has(key)
        ? { value: items.map.get(key), writable: true, enumerable: true, configurable: true }
        : Reflect.getOwnPropertyDescriptor(target, key),
  });
  stores.set(storage, items);
  return storage;
}

/** @global localStorage sessionStorage */
module.exports = { Storage, localStorage: createStorage(), sessionStorage: createStorage() };
