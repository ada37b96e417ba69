/** @import { TreeNode } from './types.js' */
const loop = require('native:loop');
const { INTERNAL, defineInterface } = require('../web/idl.js');
const { elementById } = require('./ids.js');
const { checkElementName, toHtmlElementName } = require('./names.js');
const { page } = require('./lifecycle.js');
const { include } = require('./members.js');
const { Node, nodeOf, wrap } = require('./node.js');
const tree = require('./tree.js');

/** @type {(document: TreeNode) => TreeNode | undefined} */
const rootElementOf = (document) => tree.childrenOf(document).find((it) => it.type === tree.ELEMENT);

/** @type {(document: TreeNode, tag: 'head' | 'body') => TreeNode | undefined} */
function sectionOf(document, tag) {
  const root = rootElementOf(document);
  return root && tree.childrenOf(root).find((it) => it.tag === tag);
}

/** @param {TreeNode} document Gets a doctype, and an empty head and body. */
function fillEmptyDocument(document) {
  const root = tree.createElement(document, 'html');
  for (const tag of ['head', 'body']) tree.splice(root, tree.createElement(document, tag), null);
  tree.splice(document, tree.createNode(document, tree.DOCTYPE, 'html'), null);
  tree.splice(document, root, null);
}

/** @type {(document: TreeNode, name: string, namespace: string | null, options?: { is?: string }) => TreeNode} */
function createForProgram(document, name, namespace, options) {
  const is = options?.is;
  const custom = namespace === tree.HTML ? document.registry?.create(name, is) : undefined;
  if (!custom) return tree.createElement(document, name, namespace, is);
  tree.react();
  return custom;
}

/** https://dom.spec.whatwg.org/#interface-document */
class Document extends Node {
  /**
   * @param {unknown} [key]
   * @param {any} [node]
   */
  constructor(key, node) {
    super(INTERNAL, key === INTERNAL ? node : Object.assign(tree.createDocument(), { isXml: true }));
  }

  get documentElement() {
    return wrap(rootElementOf(nodeOf(this)));
  }
  get head() {
    return wrap(sectionOf(nodeOf(this), 'head'));
  }
  get body() {
    return wrap(sectionOf(nodeOf(this), 'body'));
  }
  get defaultView() {
    return nodeOf(this) === tree.document ? globalThis : (nodeOf(this).view ?? null);
  }
  get currentScript() {
    return nodeOf(this) === tree.document ? wrap(page.currentScript) : null;
  }
  get readyState() {
    if (nodeOf(this) !== tree.document) return 'complete';
    loop.observeLoading();
    return loop.readyState();
  }

  /** @param {unknown} id */
  getElementById(id) {
    return wrap(elementById(nodeOf(this), `${id}`));
  }

  /** @type {(name: unknown, options?: any) => unknown} */
  createElement(name, options = undefined) {
    const document = nodeOf(this);
    if (document.isXml) return wrap(tree.createElement(document, checkElementName(`${name}`), null));
    return wrap(createForProgram(document, toHtmlElementName(`${name}`), tree.HTML, options));
  }

  /** @param {unknown} data */
  createTextNode(data) {
    return wrap(tree.createText(nodeOf(this), `${data}`));
  }
}
include(
  Document,
  `ParentNode ElementChildren Queries FocusScope Handlers DocumentFactory DocumentDetails StyleScope HitTesting
  AnimationScope DocumentAnimations ViewTransitions XPathEvaluator`,
);
defineInterface(Document);

class HTMLDocument extends Document {}
defineInterface(HTMLDocument);

class XMLDocument extends Document {}
defineInterface(XMLDocument);

// A program that is not a page runs as if from the body of an empty one.
if (!tree.document.first) {
  page.building = true;
  fillEmptyDocument(tree.document);
  page.building = false;
}

const document = new HTMLDocument(INTERNAL, tree.document);

/** @global document */
module.exports = {
  Document,
  HTMLDocument,
  XMLDocument,
  document,
  sectionOf,
  fillEmptyDocument,
  createForProgram,
};
