// The tree, and the three ways in which it changes: `splice`, `changeAttribute` and `setData`.
// Each element of a large page passes through here, so the loops count: in Boa an iterator costs more than the work.

/** @import { Attribute, TreeNode } from './types.js' */
const { react, reactions } = require('./reactions.js');
const nodes = require('./tree-nodes.js');
const { tell, watchers } = require('./watchers.js');

const { ELEMENT, FRAGMENT, childrenOf, createText, document, findAttribute, subtreeOf } = nodes;
/** @type {TreeNode[]} */
const NONE = [];

/** @type {(element: TreeNode, name: string, value: string | null) => void} Null removes it. */
function setAttribute(element, name, value) {
  const attribute = findAttribute(element, name);
  if (attribute) changeAttribute(element, attribute, value);
  else if (value !== null) appendAttribute(element, { name, localName: name, namespace: null, value });
  react();
}

/** @type {(element: TreeNode, attribute: Attribute) => void} */
function appendAttribute(element, attribute) {
  element.attributes[element.attributes.length] = attribute;
  tell.attribute?.(element, attribute, null, attribute.value);
}

/** @type {(element: TreeNode, attribute: Attribute, value: string | null) => void} The caller must `react`. */
function changeAttribute(element, attribute, value) {
  const index = element.attributes.indexOf(attribute);
  const old = attribute.value;
  if (value === null) element.attributes.splice(index, 1);
  else attribute.value = value;
  if (index < 0) appendAttribute(element, attribute);
  else tell.attribute?.(element, attribute, old, value);
}

/** @type {(node: TreeNode, data: string, start?: number, count?: number) => void} The numbers say what was replaced. */
function setData(node, data, start = 0, count = node.data.length) {
  const old = node.data;
  node.data = data;
  tell.data?.(node, old, start, count);
}

/** @type {(parent: TreeNode, text: string) => void} */
function setText(parent, text) {
  if (text && !parent.first) return append(parent, createText(parent.document, text));
  splice(parent, text ? createText(parent.document, text) : null, null, childrenOf(parent));
}

/** @type {(parent: TreeNode, node: TreeNode) => void} The commonest `splice`: an element or text with no parent goes last. */
function append(parent, node) {
  const previous = parent.last;
  node.parent = parent;
  node.previous = previous;
  if (previous) previous.next = node;
  else parent.first = node;
  parent.last = node;
  if (parent.connected || parent.document !== node.document) settle(node, parent.document, parent.connected);
  tell.children?.({ parent, added: [node], removed: NONE, previous, next: null });
  react();
}

/**
 * Puts `node`, or a fragment's children, in place of the run of children `removed` that ends at `next`.
 * DOM's "insert", "remove", "replace" and "replace all" are each one call: https://dom.spec.whatwg.org/#mutation-algorithms
 * @type {(parent: TreeNode, node: TreeNode | null, next: TreeNode | null, removed?: TreeNode[]) => void}
 */
function splice(parent, node, next, removed) {
  spliceOnly(parent, node, next, removed);
  react();
}

/** @type {typeof splice} For one step of a longer method, which must `react` at its end. */
function spliceOnly(parent, node, next, removed = NONE) {
  if (node?.connected || (removed.length && parent.connected))
    next = announceRemoval(parent, node, next, removed);
  const added = !node ? NONE : node.type === FRAGMENT ? childrenOf(node) : [node];
  const source = added[0]?.parent;
  if (source) {
    if (next === node) next = added[0].next;
    removed = removed.filter((child) => child !== node);
    relink(source, NONE, added[added.length - 1].next, added);
  }
  if (added.length || removed.length) relink(parent, added, next, removed);
}

/**
 * Lets a focused element blur before it leaves. Its listeners may change the tree, so this gives `next` afresh.
 * @type {(parent: TreeNode, node: TreeNode | null, next: TreeNode | null, removed: TreeNode[]) => TreeNode | null}
 */
function announceRemoval(parent, node, next, removed) {
  const leaving = node?.connected ? [node, ...removed] : removed;
  if (!tell.removing?.(leaving)) return next;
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

/** @type {(parent: TreeNode, added: TreeNode[], next: TreeNode | null, removed: TreeNode[]) => TreeNode | null} Gives the child before them. */
function link(parent, added, next, removed) {
  const edge = removed.length ? removed[0] : next;
  const previous = edge ? edge.previous : parent.last;
  for (let index = 0; index < removed.length; index++) {
    removed[index].parent = removed[index].previous = removed[index].next = null;
  }
  let last = previous;
  for (let index = 0; index < added.length; index++) {
    const node = added[index];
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
  return previous;
}

/** @type {(parent: TreeNode, added: TreeNode[], next: TreeNode | null, removed: TreeNode[]) => void} */
function relink(parent, added, next, removed) {
  const previous = link(parent, added, next, removed);
  for (let index = 0; index < removed.length; index++) settle(removed[index], parent.document, false);
  for (let index = 0; index < added.length; index++) settle(added[index], parent.document, parent.connected);
  tell.children?.({ parent, added, removed, previous, next });
}

/** @type {(parent: TreeNode, node: TreeNode, next: TreeNode | null) => void} https://dom.spec.whatwg.org/#move */
function move(parent, node, next) {
  const { parent: source, next: oldNext } = node;
  if (!source) return;
  const oldPrevious = link(source, NONE, oldNext, [node]);
  tell.children?.({ parent: source, added: NONE, removed: [node], previous: oldPrevious, next: oldNext });
  const previous = link(parent, [node], next, NONE);
  tell.children?.({ parent, added: [node], removed: NONE, previous, next });
  if (node.connected) for (const each of subtreeOf(node, true)) tell.moved?.(each);
  react();
}

/** @type {(root: TreeNode, owner: TreeNode, connected: boolean) => void} Tells a moved subtree where it now is. */
function settle(root, owner, connected) {
  if (root.document === owner && root.connected === connected) return;
  for (let /** @type {TreeNode | null} */ node = root; node; node = nextInSubtree(node, root)) {
    const { document: formerOwner, connected: wasConnected } = node;
    node.document = owner;
    node.connected = connected;
    if (node.type !== ELEMENT) continue;
    tell.settled?.(node, formerOwner, wasConnected);
    if (owner === document && formerOwner !== owner) tell.adopted?.(node);
    if (owner === document && wasConnected !== connected)
      (connected ? tell.connected : tell.disconnected)?.(node);
    if (node.shadow) settle(node.shadow, owner, connected);
  }
}

/** @type {(node: TreeNode, root: TreeNode) => TreeNode | null} */
function nextInSubtree(node, root) {
  if (node.first) return node.first;
  while (node !== root && !node.next && node.parent) node = node.parent;
  return node === root ? null : node.next;
}

/** @type {(node: TreeNode) => void} */
function remove(node) {
  if (node.parent) splice(node.parent, null, node.next, [node]);
}

module.exports = {
  ...nodes,
  watchers,
  tell,
  reactions,
  react,
  setAttribute,
  changeAttribute,
  setData,
  setText,
  append,
  splice,
  spliceOnly,
  relink,
  move,
  settle,
  remove,
};
