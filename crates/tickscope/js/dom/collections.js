// Array-like objects. A live one is a proxy that reads its items afresh whenever the tree has changed.

/** @import { TreeNode } from './types.js' */
const { checkInternal, defineInterface } = require('../web/idl.js');
const { wrap } = require('./node.js');
const { ELEMENT, attributeOf, childrenOf, watchers } = require('./tree.js');

/** A list's `() => items`. A symbol, because a proxy can't pass private fields on. */
const ITEMS = Symbol('items');

let treeVersion = 0;
watchers.push({
  children({ parent, added, removed, next }) {
    treeVersion++;
    const { listed } = parent;
    if (!listed) return;
    // Loops that add or remove at an end often read the list each time round.
    const isAtEnd = !next && (!added.length || !removed.length);
    const isAtStart = removed.length === 1 && !added.length && removed[0] === listed.nodes[0];
    if (isAtStart) {
      if (listed.nodes.shift() === listed.elements[0]) listed.elements.shift();
    } else if (isAtEnd) {
      for (const node of removed) {
        listed.nodes.pop();
        if (node.type === ELEMENT) listed.elements.pop();
      }
      for (const node of added) {
        listed.nodes.push(node);
        if (node.type === ELEMENT) listed.elements.push(node);
      }
    } else parent.listed = undefined;
  },
  attribute: () => treeVersion++,
  upgradedControl: () => treeVersion++,
});

/** @type {(parent: TreeNode) => { nodes: TreeNode[], elements: TreeNode[] }} */
function listedChildren(parent) {
  if (parent.listed) return parent.listed;
  const nodes = childrenOf(parent);
  return (parent.listed = { nodes, elements: nodes.filter((node) => node.type === ELEMENT) });
}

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

class RadioNodeList extends NodeList {
  /** @this {any} */
  get value() {
    return [...this].find((it) => it.type === 'radio' && it.checked)?.value ?? '';
  }
  /** @this {any} */
  set value(value) {
    const radio = [...this].find((it) => it.type === 'radio' && it.value === `${value}`);
    if (radio) radio.checked = true;
  }
}
defineInterface(RadioNodeList);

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

/** @type {(nodes: TreeNode[], type?: Function) => any} */
function staticNodeList(nodes, type = NodeList) {
  const list = Object.create(type.prototype, { [ITEMS]: { value: () => nodes } });
  return Object.assign(list, nodes.map(wrap));
}

/** @type {(find: () => TreeNode[]) => any} */
const liveNodeList = (find) => nodeListOf(untilTreeChanges(find));

/** @type {(find: () => TreeNode[], list?: object) => any} `list` is of a subclass. */
const liveCollection = (find, list) => collectionOf(untilTreeChanges(find), list);

/** @type {(items: () => TreeNode[], list?: any) => any} */
const collectionOf = (items, list = Object.create(HTMLCollection.prototype)) =>
  makeLive(list, items, wrap, (name) => list.namedItem(name));

/** @type {(items: () => TreeNode[]) => any} */
const nodeListOf = (items) => makeLive(Object.create(NodeList.prototype), items, wrap);

module.exports = {
  NodeList,
  RadioNodeList,
  HTMLCollection,
  defineList,
  makeLive,
  isNamed,
  staticNodeList,
  liveNodeList,
  liveCollection,
  collectionOf,
  nodeListOf,
  listedChildren,
};
