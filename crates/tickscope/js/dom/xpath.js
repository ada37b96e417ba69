// https://dom.spec.whatwg.org/#xpath

/** @import { Value } from './xpath-values.js' */
const { INTERNAL, checkInternal, defineInterface } = require('../web/idl.js');
const { nodeOf, wrap } = require('./node.js');
const { ATTRIBUTE, compile } = require('./xpath-parser.js');
const { toBoolean, toNodes, toNumber, toText } = require('./xpath-values.js');

const TYPES = {
  ANY_TYPE: 0,
  NUMBER_TYPE: 1,
  STRING_TYPE: 2,
  BOOLEAN_TYPE: 3,
  UNORDERED_NODE_ITERATOR_TYPE: 4,
  ORDERED_NODE_ITERATOR_TYPE: 5,
  UNORDERED_NODE_SNAPSHOT_TYPE: 6,
  ORDERED_NODE_SNAPSHOT_TYPE: 7,
  ANY_UNORDERED_NODE_TYPE: 8,
  FIRST_ORDERED_NODE_TYPE: 9,
};

/** DEVIATION: an iterator goes on after the document has changed. */
class XPathResult {
  #value;
  #type;
  #next = 0;

  /**
   * @param {unknown} key
   * @param {Value} value
   * @param {number} type
   */
  constructor(key, value, type) {
    checkInternal(key);
    this.#type = type || ['number', 'string', 'boolean', 'object'].indexOf(typeof value) + 1;
    this.#value = this.#type > TYPES.BOOLEAN_TYPE ? toNodes(value) : value;
  }

  get resultType() {
    return this.#type;
  }
  get numberValue() {
    return toNumber(this.#value);
  }
  get stringValue() {
    return toText(this.#value);
  }
  get booleanValue() {
    return toBoolean(this.#value);
  }
  get singleNodeValue() {
    return this.snapshotItem(0);
  }
  get invalidIteratorState() {
    return false;
  }
  get snapshotLength() {
    return toNodes(this.#value).length;
  }
  /** @param {number} index */
  snapshotItem(index) {
    const node = toNodes(this.#value)[index];
    return node?.type === ATTRIBUTE ? wrap(node.parent).getAttributeNode(node.name) : wrap(node);
  }
  iterateNext() {
    return this.snapshotItem(this.#next++);
  }
}
defineInterface(XPathResult, TYPES);

class XPathExpression {
  #compiled;

  /**
   * @param {unknown} key
   * @param {string} text
   */
  constructor(key, text) {
    checkInternal(key);
    this.#compiled = compile(text);
  }

  /** @type {(node: unknown, type?: number) => XPathResult} */
  evaluate(node, type = 0) {
    return new XPathResult(INTERNAL, this.#compiled({ node: nodeOf(node), position: 1, size: 1 }), +type);
  }
}
defineInterface(XPathExpression);

/** A document has these methods too. */
class XPathEvaluator {
  /** @param {unknown} text */
  createExpression(text) {
    return new XPathExpression(INTERNAL, `${text}`);
  }
  /** @param {unknown} node */
  createNSResolver(node) {
    return node;
  }
  /** @type {(text: unknown, node: unknown, resolver?: unknown, type?: number) => XPathResult} */
  evaluate(text, node, _resolver, type) {
    return new XPathExpression(INTERNAL, `${text}`).evaluate(node, type);
  }
}
defineInterface(XPathEvaluator);

module.exports = { XPathEvaluator, XPathExpression, XPathResult };
