// https://dom.spec.whatwg.org/#interface-treewalker

/** @import { TreeNode } from './types.js' */
const { INTERNAL, checkInternal, defineInterface } = require('../web/idl.js');
const { nodeOf, wrap } = require('./node.js');
const { childrenOf } = require('./tree.js');

const NodeFilter = Object.freeze({
  FILTER_ACCEPT: 1,
  FILTER_REJECT: 2,
  FILTER_SKIP: 3,
  SHOW_ALL: 0xffffffff,
  SHOW_ELEMENT: 0x1,
  SHOW_ATTRIBUTE: 0x2,
  SHOW_TEXT: 0x4,
  SHOW_CDATA_SECTION: 0x8,
  SHOW_PROCESSING_INSTRUCTION: 0x40,
  SHOW_COMMENT: 0x80,
  SHOW_DOCUMENT: 0x100,
  SHOW_DOCUMENT_TYPE: 0x200,
  SHOW_DOCUMENT_FRAGMENT: 0x400,
});
const { FILTER_ACCEPT, FILTER_REJECT, FILTER_SKIP } = NodeFilter;

/** @type {(node: TreeNode, whatToShow: number, filter: any) => number} https://dom.spec.whatwg.org/#concept-node-filter */
function verdictOn(node, whatToShow, filter) {
  if (!(whatToShow & (1 << (node.type - 1)))) return FILTER_SKIP;
  if (!filter) return FILTER_ACCEPT;
  return +(typeof filter === 'function' ? filter(wrap(node)) : filter.acceptNode(wrap(node)));
}

class TreeWalker {
  #whatToShow;
  #filter;
  #root;
  #current;

  /**
   * @param {unknown} key
   * @param {TreeNode} root
   * @param {any} filter
   */
  constructor(key, root, whatToShow = NodeFilter.SHOW_ALL, filter = null) {
    checkInternal(key);
    this.#root = this.#current = root;
    this.#whatToShow = whatToShow >>> 0;
    this.#filter = filter;
  }

  get root() {
    return wrap(this.#root);
  }
  get whatToShow() {
    return this.#whatToShow;
  }
  get filter() {
    return this.#filter;
  }
  get currentNode() {
    return wrap(this.#current);
  }
  set currentNode(node) {
    this.#current = nodeOf(node);
  }

  /** @param {TreeNode} node */
  #judge(node) {
    return verdictOn(node, this.#whatToShow, this.#filter);
  }

  /** @param {TreeNode | null | undefined} node */
  #moveTo(node) {
    this.#current = node ?? this.#current;
    return wrap(node);
  }

  /** @type {(nodes: TreeNode[], backwards: boolean) => TreeNode | undefined} The first accepted, looking inside those skipped. */
  #firstAmong(nodes, backwards) {
    for (const node of backwards ? nodes.toReversed() : nodes) {
      const verdict = this.#judge(node);
      const found =
        verdict === FILTER_SKIP
          ? this.#firstAmong(childrenOf(node), backwards)
          : verdict === FILTER_ACCEPT && node;
      if (found) return found;
    }
  }

  /** @param {'previous' | 'next'} way */
  #sibling(way) {
    for (let node = this.#current; node !== this.#root && node.parent; node = node.parent) {
      for (let sibling = node[way]; sibling; sibling = sibling[way]) {
        const found = this.#firstAmong([sibling], way === 'previous');
        if (found) return this.#moveTo(found);
      }
      if (this.#judge(node.parent) === FILTER_ACCEPT) break;
    }
    return null;
  }

  firstChild() {
    return this.#moveTo(this.#firstAmong(childrenOf(this.#current), false));
  }
  lastChild() {
    return this.#moveTo(this.#firstAmong(childrenOf(this.#current), true));
  }
  nextSibling() {
    return this.#sibling('next');
  }
  previousSibling() {
    return this.#sibling('previous');
  }

  parentNode() {
    for (let node = this.#current; node !== this.#root && node.parent; node = node.parent) {
      if (this.#judge(node.parent) === FILTER_ACCEPT) return this.#moveTo(node.parent);
    }
    return null;
  }

  nextNode() {
    let node = this.#current;
    for (let verdict = 0; verdict !== FILTER_ACCEPT; verdict = this.#judge(node)) {
      if (node.first && verdict !== FILTER_REJECT) {
        node = node.first;
        continue;
      }
      while (node !== this.#root && !node.next && node.parent) node = node.parent;
      if (node === this.#root || !node.next) return null;
      node = node.next;
    }
    return this.#moveTo(node);
  }

  previousNode() {
    for (let node = this.#current; node !== this.#root && node.parent;) {
      const { previous, parent } = node;
      node = previous ?? parent;
      let verdict = this.#judge(node);
      while (previous && node.last && verdict !== FILTER_REJECT) verdict = this.#judge((node = node.last));
      if (verdict === FILTER_ACCEPT) return this.#moveTo(node);
    }
    return null;
  }
}
defineInterface(TreeWalker);

/** @type {(root: TreeNode, whatToShow?: any, filter?: unknown) => TreeWalker} */
const createTreeWalker = (root, whatToShow, filter) => new TreeWalker(INTERNAL, root, whatToShow, filter);

module.exports = { NodeFilter, TreeWalker, createTreeWalker, verdictOn };
