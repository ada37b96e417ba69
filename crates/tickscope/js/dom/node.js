// `Node`, and the way between a tree node and the object that programs hold.

/** @import { TreeNode } from './types.js' */
const { EventTarget, LISTENERS_CHANGED } = require('../web/event-target.js');
const { INTERNAL, checkInternal, defineInterface } = require('../web/idl.js');
const { watchLoading } = require('../web/window-events.js');
const { include } = require('./members.js');
const { DOCTYPE, DOCUMENT, ELEMENT, FRAGMENT, document, setData, setText, textOf } = require('./tree.js');

/** @type {(value: unknown) => TreeNode} Throws a TypeError for anything but a node. */
let nodeOf;
/** @type {(value: unknown) => boolean} */
let isNode;

/** @type {(node: TreeNode) => boolean} */
const holdsData = ({ type }) => type !== ELEMENT && type < DOCUMENT;
/** @type {(value: unknown) => string} */
const textOrEmpty = (value) => `${value ?? ''}`;

/** https://dom.spec.whatwg.org/#interface-node */
class Node extends EventTarget {
  #node;

  static {
    isNode = (value) => #node in Object(value);
    nodeOf = (/** @type {any} */ value) => {
      try {
        return value.#node;
      } catch {
        throw new TypeError("The value is not of type 'Node'.");
      }
    };
  }

  /**
   * @param {unknown} key
   * @param {TreeNode} node
   */
  constructor(key, node) {
    if (key !== INTERNAL) checkInternal(key);
    super();
    this.#node = node;
    node.object = this;
  }

  get nodeType() {
    return this.#node.type;
  }
  get nodeName() {
    const { prefix, name, tag, document: owner } = this.#node;
    const whole = prefix ? `${prefix}:${name}` : name;
    return tag && !owner.isXml ? whole.toUpperCase() : whole;
  }
  get ownerDocument() {
    return this.#node.type === DOCUMENT ? null : wrap(this.#node.document);
  }
  get isConnected() {
    return this.#node.connected;
  }
  get parentNode() {
    return wrap(this.#node.parent);
  }
  get parentElement() {
    return this.#node.parent?.type === ELEMENT ? wrap(this.#node.parent) : null;
  }
  get firstChild() {
    return wrap(this.#node.first);
  }
  get lastChild() {
    return wrap(this.#node.last);
  }
  get previousSibling() {
    return wrap(this.#node.previous);
  }
  get nextSibling() {
    return wrap(this.#node.next);
  }
  get nodeValue() {
    return holdsData(this.#node) ? this.#node.data : null;
  }
  set nodeValue(value) {
    if (holdsData(this.#node)) setData(this.#node, textOrEmpty(value));
  }
  get textContent() {
    const node = this.#node;
    if (node.type === DOCUMENT || node.type === DOCTYPE) return null;
    return holdsData(node) ? node.data : textOf(node);
  }
  set textContent(value) {
    const node = this.#node;
    if (node.type === ELEMENT || node.type === FRAGMENT) setText(node, `${value ?? ''}`);
    else if (holdsData(node)) setData(node, textOrEmpty(value));
  }

  /** @param {string} type */
  [LISTENERS_CHANGED](type) {
    if (this.#node === document) watchLoading(type);
  }
}
include(Node, 'NodeEditing NodeRelations NamespaceLookup');
defineInterface(Node, {
  ELEMENT_NODE: 1,
  ATTRIBUTE_NODE: 2,
  TEXT_NODE: 3,
  CDATA_SECTION_NODE: 4,
  ENTITY_REFERENCE_NODE: 5,
  ENTITY_NODE: 6,
  PROCESSING_INSTRUCTION_NODE: 7,
  COMMENT_NODE: 8,
  DOCUMENT_NODE: 9,
  DOCUMENT_TYPE_NODE: 10,
  DOCUMENT_FRAGMENT_NODE: 11,
  NOTATION_NODE: 12,
  DOCUMENT_POSITION_DISCONNECTED: 1,
  DOCUMENT_POSITION_PRECEDING: 2,
  DOCUMENT_POSITION_FOLLOWING: 4,
  DOCUMENT_POSITION_CONTAINS: 8,
  DOCUMENT_POSITION_CONTAINED_BY: 16,
  DOCUMENT_POSITION_IMPLEMENTATION_SPECIFIC: 32,
});

/** @type {(node: TreeNode) => object} */
let makeObject;
/** @param {typeof makeObject} maker The classes of nodes build on this file, so it is told of them. */
const setObjectMaker = (maker) => void (makeObject = maker);

/** @type {(node: TreeNode | null | undefined) => any} */
function wrap(node) {
  return node ? (node.object ?? makeObject(node)) : null;
}

/** @type {<T>(holder: unknown, name: string, make: (node: TreeNode) => T) => T} The same object each time. */
function partOf(holder, name, make) {
  const node = nodeOf(holder);
  return ((node.parts ??= {})[name] ??= make(node));
}

module.exports = { Node, nodeOf, isNode, wrap, partOf, holdsData, textOrEmpty, setObjectMaker };
