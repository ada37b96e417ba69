// Array-like objects. A live one is a proxy that reads its items afresh whenever the tree has changed.

/** @import { TreeNode } from './types.js' */
const { checkInternal, defineInterface } = require('../web/idl.js');
const { wrap } = require('./node.js');
const { attributeOf, watchers } = require('./tree.js');

/** A list's `() => items`. A symbol, because a proxy can't pass private fields on. */
const ITEMS = Symbol('items');

let treeVersion = 0;
watchers.push({
  children: () => treeVersion++,
  attribute: () => treeVersion++,
  upgradedControl: () => treeVersion++,
});

/** @type {(key: string | symbol) => boolean} */
const isIndex = (key) => typeof key === 'string' && `${+key >>> 0}` === key;

/**
 * Gives a class `length`, `item` and iteration, and with `iterable` the array methods that Web IDL lends.
 * @type {(type: Function, iterable?: boolean) => void}
 */
function defineList(type, iterable = false) {
  const { forEach, keys, values, entries } = Array.prototype;
  Object.assign(type.prototype, iterable && { forEach, keys, values, entries }, {
    [Symbol.iterator]: values,
    /** @type {(this: any, index: number) => unknown} */
    item(index) {
      return this[index >>> 0] ?? null;
    },
  });
  Object.defineProperty(type.prototype, 'length', {
    configurable: true,
    get() {
      return this[ITEMS]().length;
    },
  });
  defineInterface(type);
}

/**
 * @template T
 * @param {object} list
 * @param {() => T[]} items
 * @param {(item: T) => unknown} present
 * @param {(name: string) => unknown} [named]
 * @returns {any}
 */
function makeLive(list, items, present, named) {
  Object.defineProperty(list, ITEMS, { value: items, configurable: true });
  /** @param {any} key */
  const lookUp = (key) => {
    if (isIndex(key)) return key < items().length ? present(items()[key]) : undefined;
    return typeof key === 'string' && !(key in list) ? (named?.(key) ?? undefined) : undefined;
  };
  return new Proxy(list, {
    get: (_, key, receiver) => lookUp(key) ?? Reflect.get(list, key, receiver),
    has: (_, key) => key in list || lookUp(key) !== undefined,
    ownKeys: () => [...Object.keys(items()), ...Object.getOwnPropertyNames(list)],
    getOwnPropertyDescriptor(_, key) {
      const value = lookUp(key);
      if (value === undefined) return Reflect.getOwnPropertyDescriptor(list, key);
      return { value, enumerable: isIndex(key), configurable: true };
    },
  });
}

/** @type {(find: () => TreeNode[]) => () => TreeNode[]} */
function untilTreeChanges(find) {
  let version = -1;
  /** @type {TreeNode[]} */
  let found;
  return () => {
    if (version !== treeVersion) found = find();
    version = treeVersion;
    return found;
  };
}

class NodeList {
  /** @param {unknown} key */
  constructor(key) {
    checkInternal(key);
  }
}
defineList(NodeList, true);

class HTMLCollection {
  /** @param {unknown} key */
  constructor(key) {
    checkInternal(key);
  }

  /** @type {(this: any, name: unknown) => unknown} */
  namedItem(name) {
    return wrap(this[ITEMS]().find((/** @type {TreeNode} */ element) => isNamed(element, `${name}`)));
  }
}
defineList(HTMLCollection);

/** @type {(element: TreeNode, name: string) => boolean} */
const isNamed = (element, name) =>
  name !== '' && (attributeOf(element, 'id') === name || attributeOf(element, 'name') === name);

/** @param {TreeNode[]} nodes */
function staticNodeList(nodes) {
  const list = Object.create(NodeList.prototype, { [ITEMS]: { value: () => nodes } });
  return Object.assign(list, nodes.map(wrap));
}

/** @type {(find: () => TreeNode[]) => any} */
const liveNodeList = (find) => makeLive(Object.create(NodeList.prototype), untilTreeChanges(find), wrap);

/** @type {(find: () => TreeNode[], named?: (name: string) => unknown) => any} */
function liveCollection(find, named) {
  const list = Object.create(HTMLCollection.prototype);
  if (named) Object.defineProperty(list, 'namedItem', { value: named, configurable: true });
  return makeLive(list, untilTreeChanges(find), wrap, (name) => list.namedItem(name));
}

module.exports = {
  NodeList,
  HTMLCollection,
  defineList,
  makeLive,
  isNamed,
  staticNodeList,
  liveNodeList,
  liveCollection,
};
