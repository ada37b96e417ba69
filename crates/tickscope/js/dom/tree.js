// The tree, and the three ways in which it changes: `splice`, `changeAttribute` and `setData`.

/** @import { Attribute, TreeNode, Watcher } from './types.js' */

const ELEMENT = 1;
const TEXT = 3;
const COMMENT = 8;
const DOCUMENT = 9;
const DOCTYPE = 10;
const FRAGMENT = 11;
const HTML = 'http://www.w3.org/1999/xhtml';

/** @type {Watcher[]} */
const watchers = [];
/** @type {(() => void)[]} The program's code that a change sets off, run once the tree is whole again. */
const reactions = [];

const document = createDocument();
/** Owns the contents of templates, where nothing loads or runs. */
const inertDocument = createDocument();

/** @type {(owner: TreeNode, type: number, name: string, data?: string) => TreeNode} */
function createNode(owner, type, name, data = '') {
  return {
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

/** @type {(owner: TreeNode, name: string, namespace?: string | null) => TreeNode} */
function createElement(owner, name, namespace = HTML) {
  const element = createNode(owner, ELEMENT, name);
  element.namespace = namespace;
  if (namespace === HTML) element.tag = name;
  if (element.tag === 'template') element.content = createFragment(inertDocument);
  if (owner === document) for (const watcher of watchers) watcher.created?.(element);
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
  let text = '';
  for (const { type, data } of subtreeOf(node)) if (type === TEXT) text += data;
  return text;
}

/** @type {(element: TreeNode, name: string) => string | null} */
function attributeOf(element, name) {
  return element.attributes.find((attribute) => attribute.name === name)?.value ?? null;
}

/** @type {(element: TreeNode, name: string) => boolean} */
const hasAttribute = (element, name) => attributeOf(element, name) !== null;

/** @type {(element: TreeNode, name: string, value: string | null) => void} Null removes it. */
function setAttribute(element, name, value) {
  const attribute = element.attributes.find((it) => it.name === name);
  if (attribute) changeAttribute(element, attribute, value);
  else if (value !== null) changeAttribute(element, { name, localName: name, namespace: null, value }, value);
  react();
}

/** @type {(element: TreeNode, attribute: Attribute, value: string | null) => void} The caller must `react`. */
function changeAttribute(element, attribute, value) {
  const index = element.attributes.indexOf(attribute);
  const old = index < 0 ? null : attribute.value;
  if (index < 0) element.attributes.push(attribute);
  if (value === null) element.attributes.splice(index, 1);
  else attribute.value = value;
  for (const watcher of watchers) watcher.attribute?.(element, attribute, old, value);
}

/** @type {(node: TreeNode, data: string) => void} */
function setData(node, data) {
  const old = node.data;
  node.data = data;
  for (const watcher of watchers) watcher.data?.(node, old);
}

/** @type {(parent: TreeNode, text: string) => void} */
function setText(parent, text) {
  splice(parent, text ? createText(parent.document, text) : null, null, childrenOf(parent));
}

/**
 * Puts `node`, or a fragment's children, in place of the run of children `removed` that ends at `next`.
 * DOM's "insert", "remove", "replace" and "replace all" are each one call: https://dom.spec.whatwg.org/#mutation-algorithms
 * @type {(parent: TreeNode, node: TreeNode | null, next: TreeNode | null, removed?: TreeNode[]) => void}
 */
function splice(parent, node, next, removed = []) {
  if (parent.connected || node?.connected) next = announceRemoval(parent, node, next, removed);
  const added = node?.type === FRAGMENT ? childrenOf(node) : node ? [node] : [];
  const source = added[0]?.parent;
  if (source) {
    if (next === node) next = added[0].next;
    removed = removed.filter((child) => child !== node);
    relink(source, [], added[added.length - 1].next, added);
  }
  if (added.length || removed.length) relink(parent, added, next, removed);
  react();
}

/**
 * Lets a focused element blur before it leaves. Its listeners may change the tree, so this gives `next` afresh.
 * @type {(parent: TreeNode, node: TreeNode | null, next: TreeNode | null, removed: TreeNode[]) => TreeNode | null}
 */
function announceRemoval(parent, node, next, removed) {
  const leaving = node?.connected ? [node, ...removed] : removed;
  if (!leaving.length || !watchers.some((watcher) => watcher.removing?.(leaving))) return next;
  const isIntact = removed.every(
    (child, index) => child.parent === parent && (!index || child.previous === removed[index - 1]),
  );
  if (isIntact && (removed.length || !next || next.parent === parent))
    return removed.length ? removed[removed.length - 1].next : next;
  throw require('../web/idl.js').domException(
    'NotFoundError',
    "The node to be removed is no longer a child of this node. Perhaps it was moved in a 'blur' event handler?",
  );
}

/** @type {(parent: TreeNode, added: TreeNode[], next: TreeNode | null, removed: TreeNode[]) => void} */
function relink(parent, added, next, removed) {
  const edge = removed[0] ?? next;
  const previous = edge ? edge.previous : parent.last;
  for (const node of removed) node.parent = node.previous = node.next = null;
  let last = previous;
  for (const node of added) {
    node.parent = parent;
    node.previous = last;
    if (last) last.next = node;
    else parent.first = node;
    last = node;
  }
  if (last) last.next = next;
  else parent.first = next;
  if (next) next.previous = last;
  else parent.last = last;

  for (const node of removed) settle(node, node.document, false);
  for (const node of added) settle(node, parent.document, parent.connected);
  const change = { parent, added, removed, previous, next };
  for (const watcher of watchers) watcher.children?.(change);
}

/** @type {(root: TreeNode, owner: TreeNode, connected: boolean) => void} Tells a moved subtree where it now is. */
function settle(root, owner, connected) {
  const adopted = root.document !== owner;
  const moved = root.connected !== connected;
  if (!adopted && !moved) return;
  for (const node of root.first || root.shadow ? subtreeOf(root, true) : [root]) {
    node.document = owner;
    node.connected = connected;
    if (node.type !== ELEMENT || owner !== document) continue;
    for (const watcher of watchers) {
      if (adopted) watcher.adopted?.(node);
      if (moved) watcher[connected ? 'connected' : 'disconnected']?.(node);
    }
  }
}

/** @type {(node: TreeNode) => void} */
function remove(node) {
  if (node.parent) splice(node.parent, null, node.next, [node]);
}

function react() {
  if (reactions.length) for (const reaction of reactions.splice(0)) reaction();
}

module.exports = {
  ELEMENT,
  TEXT,
  COMMENT,
  DOCUMENT,
  DOCTYPE,
  FRAGMENT,
  HTML,
  document,
  inertDocument,
  watchers,
  reactions,
  react,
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
  attributeOf,
  hasAttribute,
  setAttribute,
  changeAttribute,
  setData,
  setText,
  splice,
  relink,
  settle,
  remove,
};
