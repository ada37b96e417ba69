// https://dom.spec.whatwg.org/#interface-range
// DEVIATION: a range's ends don't follow changes that are made to the tree by other means.

/** @import { TreeNode } from './types.js' */
/** @typedef {[container: TreeNode, offset: number]} Point */
const { defineInterface, domException } = require('../web/idl.js');
const { clone } = require('./clone.js');
const { insert } = require('./node-editing.js');
const { FOLLOWING, positionOf } = require('./node-relations.js');
const { holdsData, nodeOf, wrap } = require('./node.js');
const { replaceData, splitText } = require('./other-nodes.js');
const tree = require('./tree.js');

/** @type {(node: TreeNode) => number} */
const lengthOf = (node) => (holdsData(node) ? node.data.length : tree.childrenOf(node).length);

/** @type {(node: TreeNode, shift: 0 | 1) => Point} The point before the node, or after it. */
function beside(node, shift) {
  if (!node.parent) throw domException('InvalidNodeTypeError', 'The given node has no parent.');
  return [node.parent, tree.childrenOf(node.parent).indexOf(node) + shift];
}

/** @type {(ancestor: TreeNode, node: TreeNode) => TreeNode | undefined} */
const childTowards = (ancestor, node) => tree.lineageOf(node).find((it) => it.parent === ancestor);
/** @type {(a: TreeNode, b: TreeNode) => TreeNode | undefined} */
const commonAncestor = (a, b) => tree.lineageOf(a).find((it) => tree.lineageOf(b).includes(it));

/** @type {(a: Point, b: Point) => boolean} False also if they are in different trees. */
function isInOrder([a, from], [b, to]) {
  if (a === b) return from <= to;
  const [towardsB, towardsA] = [childTowards(a, b), childTowards(b, a)];
  if (towardsB) return from <= beside(towardsB, 0)[1];
  if (towardsA) return beside(towardsA, 0)[1] < to;
  return !!commonAncestor(a, b) && !!(positionOf(a, b) & FOLLOWING);
}

/**
 * https://dom.spec.whatwg.org/#concept-range-extract
 * @type {(node: TreeNode, start: Point | null, end: Point | null, into: TreeNode, remove: boolean) => void}
 *   Moves or copies the part of `node` between the points. A missing point stands for its own start or end.
 */
function transfer(node, start, end, into, remove) {
  const [first, last] = [start, end].map((point) => (point ? childTowards(node, point[0]) : undefined));
  const from = first ? beside(first, 1)[1] : (start?.[1] ?? 0);
  const to = last ? beside(last, 0)[1] : (end?.[1] ?? lengthOf(node));
  if (holdsData(node)) {
    into.data = node.data.slice(from, to);
    if (remove) replaceData(node, from, to - from, '');
    return;
  }
  /** @type {(child: TreeNode, start: Point | null, end: Point | null) => void} */
  const transferPart = (child, partStart, partEnd) => {
    const copy = clone(child, false);
    tree.splice(into, copy, null);
    transfer(child, partStart, partEnd, copy, remove);
  };
  const whole = tree.childrenOf(node).slice(from, to);
  if (first) transferPart(first, start, first === last ? end : null);
  for (const child of whole) tree.splice(into, remove ? child : clone(child, true), null);
  if (last && last !== first) transferPart(last, null, end);
}

class Range {
  /** @type {Point} */
  #start = [tree.document, 0];
  /** @type {Point} */
  #end = this.#start;

  get startContainer() {
    return wrap(this.#start[0]);
  }
  get startOffset() {
    return this.#start[1];
  }
  get endContainer() {
    return wrap(this.#end[0]);
  }
  get endOffset() {
    return this.#end[1];
  }
  get collapsed() {
    return this.#start[0] === this.#end[0] && this.#start[1] === this.#end[1];
  }
  get commonAncestorContainer() {
    return wrap(commonAncestor(this.#start[0], this.#end[0]));
  }

  /** @type {(point: Point, isStart: boolean) => void} */
  #set(point, isStart) {
    if (point[1] > lengthOf(point[0]))
      throw domException('IndexSizeError', `There is no child at offset ${point[1]}.`);
    if (isStart) this.#start = point;
    else this.#end = point;
    if (!isInOrder(this.#start, this.#end)) this.collapse(isStart);
  }

  /** @type {(node: unknown, offset: number) => void} */
  setStart(node, offset) {
    this.#set([nodeOf(node), offset >>> 0], true);
  }
  /** @type {(node: unknown, offset: number) => void} */
  setEnd(node, offset) {
    this.#set([nodeOf(node), offset >>> 0], false);
  }
  /** @param {unknown} node */
  setStartBefore(node) {
    this.#set(beside(nodeOf(node), 0), true);
  }
  /** @param {unknown} node */
  setStartAfter(node) {
    this.#set(beside(nodeOf(node), 1), true);
  }
  /** @param {unknown} node */
  setEndBefore(node) {
    this.#set(beside(nodeOf(node), 0), false);
  }
  /** @param {unknown} node */
  setEndAfter(node) {
    this.#set(beside(nodeOf(node), 1), false);
  }
  /** @param {unknown} node */
  selectNode(node) {
    this.setStartBefore(node);
    this.setEndAfter(node);
  }
  /** @param {unknown} node */
  selectNodeContents(node) {
    this.setStart(node, 0);
    this.setEnd(node, lengthOf(nodeOf(node)));
  }
  collapse(toStart = false) {
    this.#start = this.#end = toStart ? this.#start : this.#end;
  }

  /** @param {boolean} remove */
  #contents(remove) {
    const [start, end] = [this.#start, this.#end];
    const fragment = tree.createFragment(start[0].document);
    const common = commonAncestor(start[0], end[0]);
    if (!common || this.collapsed) return fragment;
    const first = childTowards(common, start[0]);
    if (remove) this.#start = this.#end = first ? beside(first, 1) : start;
    if (holdsData(common)) tree.splice(fragment, clone(common, false), null);
    transfer(common, start, end, fragment.first ?? fragment, remove);
    return fragment;
  }

  cloneContents() {
    return wrap(this.#contents(false));
  }
  extractContents() {
    return wrap(this.#contents(true));
  }
  deleteContents() {
    this.#contents(true);
  }
  toString() {
    return tree.textOf(this.#contents(false));
  }

  /** @param {unknown} node */
  insertNode(node) {
    const [container, offset] = this.#start;
    const parent = (container.type === tree.TEXT && container.parent) || container;
    const next =
      parent === container ? (tree.childrenOf(parent)[offset] ?? null) : splitText(container, offset);
    const { collapsed } = this;
    insert(parent, nodeOf(node), next);
    if (collapsed) this.#end = next?.parent ? beside(next, 0) : [parent, lengthOf(parent)];
  }

  /** @param {unknown} wrapper */
  surroundContents(wrapper) {
    const contents = this.#contents(true);
    tree.setText(nodeOf(wrapper), '');
    this.insertNode(wrapper);
    insert(nodeOf(wrapper), contents, null);
    this.selectNode(wrapper);
  }

  /** @param {unknown} html Unlike those from `innerHTML`, its scripts run when they are inserted. */
  createContextualFragment(html) {
    const fragment = require('./markup.js').parseFragment(`${html}`, this.#start[0]);
    for (const node of tree.subtreeOf(fragment)) node.started = undefined;
    tree.settle(fragment, this.#start[0].document, false);
    tree.react();
    return wrap(fragment);
  }
}
defineInterface(Range);

module.exports = { Range };
