// Makes and reads the tree's nodes. `tree.js` changes them.

/** @import { Attribute, TreeNode } from './types.js' */
const { tell } = require('./watchers.js');

const ELEMENT = 1;
const TEXT = 3;
const PROCESSING_INSTRUCTION = 7;
const COMMENT = 8;
const DOCUMENT = 9;
const DOCTYPE = 10;
const FRAGMENT = 11;
const HTML = 'http://www.w3.org/1999/xhtml';

const document = createDocument();
/** Owns the contents of templates, where nothing loads or runs. */
const inertDocument = createDocument();

/** @type {(owner: TreeNode, type: number, name: string, data?: string) => TreeNode} */
function createNode(owner, type, name, data = '') {
  return {
    // Most of a node's fields are optional, and must not come from what the program adds to `Object.prototype`.
    __proto__: null,
    type,
    name,
    tag: '',
    namespace: null,
    prefix: null,
    data,
    attributes: [],
    document: owner,
    connected: false,
    parent: null,
    first: null,
    last: null,
    previous: null,
    next: null,
    object: null,
  };
}

function createDocument() {
  const node = createNode(/** @type {any} */ (null), DOCUMENT, '#document');
  node.document = node;
  node.connected = true;
  return node;
}

/** @type {(owner: TreeNode, name: string, namespace?: string | null, is?: string) => TreeNode} */
function createElement(owner, name, namespace = HTML, is = undefined) {
  const element = createNode(owner, ELEMENT, name);
  element.namespace = namespace;
  if (namespace === HTML) element.tag = name;
  if (element.tag === 'template') element.content = createFragment(inertDocument);
  if (is !== undefined) element.is = is;
  tell.created?.(element);
  return element;
}

/** @type {(owner: TreeNode, data: string) => TreeNode} */
const createText = (owner, data) => createNode(owner, TEXT, '#text', data);
/** @type {(owner: TreeNode, data: string) => TreeNode} */
const createComment = (owner, data) => createNode(owner, COMMENT, '#comment', data);
/** @type {(owner: TreeNode) => TreeNode} */
const createFragment = (owner) => createNode(owner, FRAGMENT, '#document-fragment');

/** @type {(node: TreeNode) => boolean} */
const isInPage = (node) => node.connected && node.document === document;

/** @type {(parent: TreeNode) => TreeNode[]} */
function childrenOf(parent) {
  const children = [];
  for (let child = parent.first; child; child = child.next) children.push(child);
  return children;
}

/** @type {(root: TreeNode, withShadows?: boolean) => TreeNode[]} `root` and its descendants, in tree order. */
function subtreeOf(root, withShadows = false) {
  const found = [];
  const ahead = [root];
  for (let node; (node = ahead.pop());) {
    found.push(node);
    for (let child = node.last; child; child = child.previous) ahead.push(child);
    if (withShadows && node.shadow) ahead.push(node.shadow);
  }
  return found;
}

/** @type {(node: TreeNode | null, pastShadows?: boolean) => TreeNode[]} `node` and its ancestors, upwards. */
function lineageOf(node, pastShadows = false) {
  const found = [];
  for (; node; node = node.parent ?? ((pastShadows && node.host) || null)) found.push(node);
  return found;
}

/** @type {(node: TreeNode) => TreeNode} */
function rootOf(node) {
  while (node.parent) node = node.parent;
  return node;
}

/** @type {(node: TreeNode) => string} */
function textOf(node) {
  if (node.first === node.last && node.first?.type === TEXT) return node.first.data;
  let text = '';
  for (const { type, data } of subtreeOf(node)) if (type === TEXT) text += data;
  return text;
}

/** @type {(element: TreeNode, name: string) => Attribute | undefined} */
function findAttribute({ attributes }, name) {
  for (let index = 0; index < attributes.length; index++) {
    if (attributes[index].name === name) return attributes[index];
  }
}

/** @type {(element: TreeNode, name: string) => string | null} */
const attributeOf = (element, name) => findAttribute(element, name)?.value ?? null;
/** @type {(element: TreeNode, name: string) => boolean} */
const hasAttribute = (element, name) => findAttribute(element, name) !== undefined;

module.exports = {
  ELEMENT,
  TEXT,
  PROCESSING_INSTRUCTION,
  COMMENT,
  DOCUMENT,
  DOCTYPE,
  FRAGMENT,
  HTML,
  document,
  inertDocument,
  createNode,
  createDocument,
  createElement,
  createText,
  createComment,
  createFragment,
  isInPage,
  childrenOf,
  subtreeOf,
  lineageOf,
  rootOf,
  textOf,
  findAttribute,
  attributeOf,
  hasAttribute,
};
