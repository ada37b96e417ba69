/** @import { TreeNode } from './types.js' */
const { INTERNAL, checkArguments, defineInterface } = require('../web/idl.js');
const { include } = require('./members.js');
const { checkAttributeName, toHtmlAttributeName } = require('./names.js');
const { Node, nodeOf } = require('./node.js');
const { reflect } = require('./reflect.js');
const { attributeOf, hasAttribute, setAttribute } = require('./tree.js');

/** @type {(element: unknown, name: unknown) => string} */
const attributeName = (element, name) => (nodeOf(element).tag ? `${name}`.toLowerCase() : `${name}`);

/** https://dom.spec.whatwg.org/#interface-element */
class Element extends Node {
  get tagName() {
    return super.nodeName;
  }
  get localName() {
    return nodeOf(this).name;
  }
  get prefix() {
    return nodeOf(this).prefix;
  }
  get namespaceURI() {
    return nodeOf(this).namespace;
  }

  /** @param {unknown} name */
  getAttribute(name) {
    return attributeOf(nodeOf(this), attributeName(this, name));
  }
  /** @param {unknown} name */
  hasAttribute(name) {
    return hasAttribute(nodeOf(this), attributeName(this, name));
  }
  /** @type {(name: unknown, value: unknown) => void} */
  setAttribute(name, value) {
    checkArguments(arguments.length, 2, 'setAttribute');
    const element = nodeOf(this);
    setAttribute(element, (element.tag ? toHtmlAttributeName : checkAttributeName)(`${name}`), `${value}`);
  }
  /** @param {unknown} name */
  removeAttribute(name) {
    setAttribute(nodeOf(this), attributeName(this, name), null);
  }

  // So that `onclick="remove()"` finds the program's function.
  get [Symbol.unscopables]() {
    return {
      __proto__: null,
      after: 1,
      append: 1,
      before: 1,
      prepend: 1,
      remove: 1,
      replaceWith: 1,
      slot: 1,
    };
  }
}
reflect(Element, 'id className=class slot role autofocus:flag');
include(
  Element,
  `ChildNode ParentNode ElementSiblings ElementChildren Queries Matching Attributes ClassList InlineStyle InnerHTML
  Markup ShadowHost Slottable Geometry PointerCapture Focusable Handlers Aria Animatable`,
);
defineInterface(Element);

class HTMLElement extends Element {
  /**
   * @param {unknown} key
   * @param {TreeNode} node
   */
  constructor(key, node) {
    if (key !== INTERNAL) return require('./custom-lifecycle.js').construct(new.target);
    super(key, node);
  }
}
reflect(
  HTMLElement,
  'title lang dir accessKey nonce inputMode enterKeyHint autocapitalize hidden:flag inert:flag',
);
include(HTMLElement, 'RenderedText Offsets GlobalAttributes Clickable InternalsHost Popover');
defineInterface(HTMLElement);

module.exports = { Element, HTMLElement, attributeName };
