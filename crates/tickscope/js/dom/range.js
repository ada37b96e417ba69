// https://dom.spec.whatwg.org/#interface-range

/** @import { Point, TreeNode } from './types.js' */
const { INTERNAL, checkInternal, defineInterface, domException } = require('../web/idl.js');
const { childTowards, compare, indexOf, lengthOf, movePoint } = require('./boundary-points.js');
const { clone } = require('./clone.js');
const { insert } = require('./node-editing.js');
const { holdsData, nodeOf, wrap } = require('./node.js');
const { replaceData, splitText } = require('./other-nodes.js');
const tree = require('./tree.js');

/** @type {(node: TreeNode, shift: 0 | 1) => Point} The point before the node, or after it. */
function beside(node, shift) {
  if (!node.parent) throw domException('InvalidNodeTypeError', 'The given node has no parent.');
  return [node.parent, indexOf(node) + shift];
}

/** @type {(a: TreeNode, b: TreeNode) => TreeNode | undefined} */
const commonAncestor = (a, b) => tree.lineageOf(a).find((it) => tree.lineageOf(b).includes(it));

/** @type {(node: unknown, offset: number) => Point} */
function toPoint(node, offset) {
  if (nodeOf(node).type === tree.DOCTYPE)
    throw domException('InvalidNodeTypeError', 'The node is a doctype.');
  if (offset >>> 0 <= lengthOf(nodeOf(node))) return [nodeOf(node), offset >>> 0];
  throw domException('IndexSizeError', `There is no child at offset ${offset >>> 0}.`);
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

/** @type {(range: unknown) => [start: Point, end: Point]} */
let endsOf;

class AbstractRange {
  #start;
  #end;

  static {
    endsOf = (/** @type {any} */ range) => [range.#start, range.#end];
  }

  /**
   * @param {unknown} key
   * @param {Point} start
   * @param {Point} end
   */
  constructor(key, start, end) {
    checkInternal(key);
    this.#start = start;
    this.#end = end;
  }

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
}
defineInterface(AbstractRange);

class StaticRange extends AbstractRange {
  /** @param {Record<string, any>} init */
  constructor({ startContainer, startOffset, endContainer, endOffset }) {
    super(INTERNAL, [nodeOf(startContainer), startOffset >>> 0], [nodeOf(endContainer), endOffset >>> 0]);
  }
}
defineInterface(StaticRange);

class Range extends AbstractRange {
  #start = endsOf(this)[0];
  #end = endsOf(this)[1];

  constructor() {
    super(INTERNAL, [tree.document, 0], [tree.document, 0]);
  }

  get commonAncestorContainer() {
    return wrap(commonAncestor(this.#start[0], this.#end[0]));
  }

  /** @param {TreeNode} node */
  #sharesRootWith(node) {
    return tree.rootOf(node) === tree.rootOf(this.#start[0]);
  }

  /** @type {(point: Point, isStart: boolean) => void} */
  #set(point, isStart) {
    const changesTree = !this.#sharesRootWith(point[0]);
    movePoint(isStart ? this.#start : this.#end, point);
    if (changesTree || compare(this.#start, this.#end) > 0)
      movePoint(isStart ? this.#end : this.#start, point);
  }

  /** @type {(node: unknown, offset: number) => void} */
  setStart(node, offset) {
    this.#set(toPoint(node, offset), true);
  }
  /** @type {(node: unknown, offset: number) => void} */
  setEnd(node, offset) {
    this.#set(toPoint(node, offset), false);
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
    if (toStart) movePoint(this.#end, this.#start);
    else movePoint(this.#start, this.#end);
  }

  cloneRange() {
    const copy = new Range();
    movePoint(copy.#start, this.#start);
    movePoint(copy.#end, this.#end);
    return copy;
  }
  /** The standard keeps it, and has it do nothing. */
  detach() {}

  /** @type {(how: number, other: Range) => number} */
  compareBoundaryPoints(how, other) {
    if (how >>> 0 > 3) throw domException('NotSupportedError', 'The comparison method is not known.');
    if (!this.#sharesRootWith(other.#start[0]))
      throw domException('WrongDocumentError', 'The two ranges are not in the same tree.');
    const own = [this.#start, this.#end, this.#end, this.#start][how >>> 0];
    return compare(own, how >>> 0 < 2 ? other.#start : other.#end);
  }
  /** @type {(node: unknown, offset: number) => number} */
  comparePoint(node, offset) {
    if (!this.#sharesRootWith(nodeOf(node)))
      throw domException('WrongDocumentError', 'The node and the range are not in the same tree.');
    const point = toPoint(node, offset);
    return compare(point, this.#start) < 0 ? -1 : Math.max(0, compare(point, this.#end));
  }
  /** @type {(node: unknown, offset: number) => boolean} */
  isPointInRange(node, offset) {
    return this.#sharesRootWith(nodeOf(node)) && this.comparePoint(node, offset) === 0;
  }
  /** @param {unknown} object */
  intersectsNode(object) {
    const node = nodeOf(object);
    if (!node.parent || !this.#sharesRootWith(node)) return this.#sharesRootWith(node);
    return compare(beside(node, 0), this.#end) < 0 && compare(beside(node, 1), this.#start) > 0;
  }

  getBoundingClientRect() {
    return require('./geometry.js').rectOf(undefined);
  }
  getClientRects() {
    return [require('./geometry.js').rectOf(undefined)];
  }

  /** @param {boolean} remove */
  #contents(remove) {
    /** @type {Point[]} */
    const [start, end] = [[...this.#start], [...this.#end]];
    const fragment = tree.createFragment(start[0].document);
    const common = commonAncestor(start[0], end[0]);
    if (!common || this.collapsed) return fragment;
    const first = childTowards(common, start[0]);
    const gap = first ? beside(first, 1) : start;
    if (holdsData(common)) tree.splice(fragment, clone(common, false), null);
    transfer(common, start, end, fragment.first ?? fragment, remove);
    if (remove) for (const point of [this.#start, this.#end]) movePoint(point, gap);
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
    if (collapsed) movePoint(this.#end, next?.parent ? beside(next, 0) : [parent, lengthOf(parent)]);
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
defineInterface(Range, { START_TO_START: 0, START_TO_END: 1, END_TO_END: 2, END_TO_START: 3 });

module.exports = { AbstractRange, Range, StaticRange };
