// The members that tell how nodes stand to one another.

/** @import { TreeNode } from './types.js' */
const { isNode, nodeOf, partOf, wrap } = require('./node.js');
const { ELEMENT, childrenOf, lineageOf } = require('./tree.js');

const DISCONNECTED = 1;
const PRECEDING = 2;
const FOLLOWING = 4;
const CONTAINS = 8;
const CONTAINED_BY = 16;
const IMPLEMENTATION_SPECIFIC = 32;

/** @type {(node: TreeNode, other: TreeNode) => number} Where `other` is, as `compareDocumentPosition` tells it. */
function positionOf(node, other) {
  if (node === other) return 0;
  const [mine, theirs] = [lineageOf(node), lineageOf(other)];
  if (mine.at(-1) !== theirs.at(-1)) return DISCONNECTED | IMPLEMENTATION_SPECIFIC | FOLLOWING;
  while (mine.length && mine.at(-1) === theirs.at(-1)) [mine, theirs].forEach((line) => line.pop());
  if (!theirs.length) return CONTAINS | PRECEDING;
  if (!mine.length) return CONTAINED_BY | FOLLOWING;
  for (let sibling = mine.pop() ?? null; sibling; sibling = sibling.next) {
    if (sibling === theirs.at(-1)) return FOLLOWING;
  }
  return PRECEDING;
}

/** @type {(a: TreeNode, b: TreeNode) => boolean} */
function areEqual(a, b) {
  const [childrenOfA, childrenOfB] = [childrenOf(a), childrenOf(b)];
  return (
    /** @type {const} */ (['type', 'name', 'namespace', 'prefix', 'data']).every(
      (key) => a[key] === b[key],
    ) &&
    a.attributes.length === b.attributes.length &&
    a.attributes.every(({ name, value }) =>
      b.attributes.some((it) => it.name === name && it.value === value),
    ) &&
    childrenOfA.length === childrenOfB.length &&
    childrenOfA.every((child, index) => areEqual(child, childrenOfB[index]))
  );
}

/** @type {(node: TreeNode | null, way: 'previous' | 'next') => unknown} */
function nearestElement(node, way) {
  while (node && node.type !== ELEMENT) node = node[way];
  return wrap(node);
}

/** @type {typeof import('./collections.js') | undefined} */
let loaded;
const collections = () => (loaded ??= require('./collections.js'));

/** @type {(parent: TreeNode) => TreeNode[]} */
const elementsIn = (parent) => collections().listedChildren(parent).elements;

class NodeRelations {
  get childNodes() {
    return partOf(this, 'childNodes', (node) =>
      collections().nodeListOf(() => collections().listedChildren(node).nodes),
    );
  }
  get baseURI() {
    return require('../web/address.js').baseUrl();
  }
  hasChildNodes() {
    return nodeOf(this).first !== null;
  }
  /** @param {unknown} other */
  contains(other) {
    return other !== null && other !== undefined && lineageOf(nodeOf(other)).includes(nodeOf(this));
  }
  /** @param {{ composed?: boolean }} [options] */
  getRootNode(options) {
    return wrap(lineageOf(nodeOf(this), options?.composed).pop());
  }
  /** @param {unknown} other */
  compareDocumentPosition(other) {
    return positionOf(nodeOf(this), nodeOf(other));
  }
  /** @param {unknown} other */
  isSameNode(other) {
    return this === other;
  }
  /** @param {unknown} other */
  isEqualNode(other) {
    return isNode(other) && areEqual(nodeOf(this), nodeOf(other));
  }
}

class ElementSiblings {
  get previousElementSibling() {
    return nearestElement(nodeOf(this).previous, 'previous');
  }
  get nextElementSibling() {
    return nearestElement(nodeOf(this).next, 'next');
  }
}

class ElementChildren {
  get children() {
    return partOf(this, 'children', (node) => collections().collectionOf(() => elementsIn(node)));
  }
  get firstElementChild() {
    return nearestElement(nodeOf(this).first, 'next');
  }
  get lastElementChild() {
    return nearestElement(nodeOf(this).last, 'previous');
  }
  get childElementCount() {
    return elementsIn(nodeOf(this)).length;
  }
}

module.exports = { NodeRelations, ElementSiblings, ElementChildren, positionOf, FOLLOWING };
