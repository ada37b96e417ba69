// https://dom.spec.whatwg.org/#interface-nodeiterator

/** @import { TreeNode } from './types.js' */
/** @typedef {{ root: TreeNode, reference: TreeNode, isBefore: boolean }} Position */
const { checkInternal, defineInterface } = require('../web/idl.js');
const { wrap } = require('./node.js');
const { NodeFilter, verdictOn } = require('./tree-walker.js');
const { lineageOf, watchers } = require('./tree.js');

/** @type {(node: TreeNode) => TreeNode} */
const lastIn = (node) => (node.last ? lastIn(node.last) : node);

/** @type {(node: TreeNode, root: TreeNode) => TreeNode | null} The next node that is not inside it. */
function after(node, root) {
  while (node !== root && !node.next && node.parent) node = node.parent;
  return node === root ? null : node.next;
}

watchers.push({
  // https://dom.spec.whatwg.org/#nodeiterator-pre-removing-steps
  children({ parent, added, removed, previous, next }) {
    if (!removed.length) return;
    for (const position of lineageOf(parent).flatMap((root) => root.iterators ?? [])) {
      if (!lineageOf(position.reference).some((node) => removed.includes(node))) continue;
      const following = position.isBefore ? (next ?? added[0] ?? after(parent, position.root)) : null;
      position.reference = following ?? (previous ? lastIn(previous) : parent);
      position.isBefore = !!following;
    }
  },
});

class NodeIterator {
  /** @type {Position} */
  #position;
  #whatToShow;
  #filter;

  /**
   * @param {unknown} key
   * @param {TreeNode} root
   * @param {any} filter
   */
  constructor(key, root, whatToShow = NodeFilter.SHOW_ALL, filter = null) {
    checkInternal(key);
    this.#position = { root, reference: root, isBefore: true };
    this.#whatToShow = whatToShow >>> 0;
    this.#filter = filter;
    (root.iterators ??= []).push(this.#position);
  }

  get root() {
    return wrap(this.#position.root);
  }
  get referenceNode() {
    return wrap(this.#position.reference);
  }
  get pointerBeforeReferenceNode() {
    return this.#position.isBefore;
  }
  get whatToShow() {
    return this.#whatToShow;
  }
  get filter() {
    return this.#filter;
  }

  /** @type {(isBackwards: boolean, step: (node: TreeNode, root: TreeNode) => TreeNode | null) => unknown} */
  #traverse(isBackwards, step) {
    const { root, reference, isBefore } = this.#position;
    let node = isBefore === isBackwards ? step(reference, root) : reference;
    while (node && verdictOn(node, this.#whatToShow, this.#filter) !== NodeFilter.FILTER_ACCEPT)
      node = step(node, root);
    if (node) Object.assign(this.#position, { reference: node, isBefore: isBackwards });
    return wrap(node);
  }

  nextNode() {
    return this.#traverse(false, (node, root) => node.first ?? after(node, root));
  }
  previousNode() {
    return this.#traverse(true, (node, root) =>
      node === root ? null : node.previous ? lastIn(node.previous) : node.parent,
    );
  }
  /** The standard keeps it, and has it do nothing. */
  detach() {}
}
defineInterface(NodeIterator);

module.exports = { NodeIterator };
