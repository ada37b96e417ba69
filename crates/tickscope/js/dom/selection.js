// https://w3c.github.io/selection-api/
// UNSUPPORTED: `selectionchange`. Only scripts move the selection.

const { INTERNAL, checkInternal, defineInterface, domException } = require('../web/idl.js');
const { lengthOf } = require('./boundary-points.js');
const { nodeOf } = require('./node.js');
const { Range } = require('./range.js');

class Selection {
  /** @type {InstanceType<typeof Range> | undefined} */
  #range;
  #isBackwards = false;

  /** @param {unknown} key */
  constructor(key) {
    checkInternal(key);
  }

  get #present() {
    if (!this.#range) throw domException('InvalidStateError', 'There is no selection.');
    return this.#range;
  }

  get direction() {
    if (this.isCollapsed) return 'none';
    return this.#isBackwards ? 'backward' : 'forward';
  }
  get anchorNode() {
    return this.#range?.[this.#isBackwards ? 'endContainer' : 'startContainer'] ?? null;
  }
  get anchorOffset() {
    return this.#range?.[this.#isBackwards ? 'endOffset' : 'startOffset'] ?? 0;
  }
  get focusNode() {
    return this.#range?.[this.#isBackwards ? 'startContainer' : 'endContainer'] ?? null;
  }
  get focusOffset() {
    return this.#range?.[this.#isBackwards ? 'startOffset' : 'endOffset'] ?? 0;
  }
  get isCollapsed() {
    return this.#range?.collapsed ?? true;
  }
  get rangeCount() {
    return this.#range ? 1 : 0;
  }
  get type() {
    if (!this.#range) return 'None';
    return this.isCollapsed ? 'Caret' : 'Range';
  }

  /** @param {number} index */
  getRangeAt(index) {
    if (index >= this.rangeCount) throw domException('IndexSizeError', `${index} is not a valid index.`);
    return this.#range;
  }
  /** @param {InstanceType<typeof Range>} range */
  addRange(range) {
    this.#range ??= range;
  }
  removeAllRanges() {
    this.#range = undefined;
    this.#isBackwards = false;
  }
  empty() {
    this.removeAllRanges();
  }
  /** @param {unknown} range */
  removeRange(range) {
    if (range !== this.#range) throw domException('NotFoundError', 'The range is not in the selection.');
    this.removeAllRanges();
  }

  /** @type {(anchor: unknown, anchorOffset: number, focus: unknown, focusOffset: number) => void} */
  setBaseAndExtent(anchor, anchorOffset, focus, focusOffset) {
    const range = new Range();
    range.setStart(anchor, anchorOffset);
    range.setEnd(focus, focusOffset);
    // An end before the start pulls the start along.
    this.#isBackwards = range.startContainer !== anchor || range.startOffset !== anchorOffset >>> 0;
    if (this.#isBackwards) range.setEnd(anchor, anchorOffset);
    this.#range = range;
  }
  /** @type {(node: unknown, offset?: number) => void} */
  collapse(node, offset = 0) {
    if (node === null) this.removeAllRanges();
    else this.setBaseAndExtent(node, offset, node, offset);
  }
  /** @type {(node: unknown, offset?: number) => void} */
  setPosition(node, offset = 0) {
    this.collapse(node, offset);
  }
  collapseToStart() {
    this.collapse(this.#present.startContainer, this.#present.startOffset);
  }
  collapseToEnd() {
    this.collapse(this.#present.endContainer, this.#present.endOffset);
  }
  /** @type {(node: unknown, offset?: number) => void} */
  extend(node, offset = 0) {
    if (!this.#range) throw domException('InvalidStateError', 'There is no selection to extend.');
    this.setBaseAndExtent(this.anchorNode, this.anchorOffset, node, offset);
  }
  /** @param {any} node */
  selectAllChildren(node) {
    this.setBaseAndExtent(node, 0, node, node.childNodes.length);
  }
  deleteFromDocument() {
    this.#range?.deleteContents();
  }
  /** @type {(node: unknown, allowsPart?: boolean) => boolean} */
  containsNode(node, allowsPart = false) {
    const range = this.#range;
    if (!range || allowsPart) return !!range?.intersectsNode(node);
    return range.isPointInRange(node, 0) && range.isPointInRange(node, lengthOf(nodeOf(node)));
  }
  toString() {
    return this.#range?.toString() ?? '';
  }
}
defineInterface(Selection);

const selection = new Selection(INTERNAL);

/** @global getSelection */
module.exports = { Selection, getSelection: () => selection };
