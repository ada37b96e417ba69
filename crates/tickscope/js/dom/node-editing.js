// The methods that add, move, remove and copy nodes, with the checks that keep the tree a tree.

/** @import { TreeNode } from './types.js' */
const { checkArguments, domException } = require('../web/idl.js');
const { isNode, nodeOf, wrap } = require('./node.js');
const tree = require('./tree.js');

const { DOCTYPE, DOCUMENT, ELEMENT, FRAGMENT, TEXT } = tree;

/** @type {(message: string) => Error} */
const hierarchyError = (message) => domException('HierarchyRequestError', message);

/** @type {(parent: TreeNode, child: TreeNode | null, role: string) => void} */
function checkChild(parent, child, role) {
  if (!child || child.parent === parent) return;
  throw domException('NotFoundError', `The node ${role} is not a child of this node.`);
}

/**
 * https://dom.spec.whatwg.org/#concept-node-ensure-pre-insertion-validity
 * @type {(parent: TreeNode, node: TreeNode, leaving?: TreeNode[]) => void}
 */
function checkInsertion(parent, node, leaving = []) {
  if (parent.type !== ELEMENT && parent.type !== FRAGMENT && parent.type !== DOCUMENT) {
    throw hierarchyError('This node type does not support this method.');
  }
  if (node === parent || ((node.first || node.shadow) && tree.lineageOf(parent, true).includes(node))) {
    throw hierarchyError('The new child element contains the parent.');
  }
  if (node.type === DOCUMENT || node.type === (parent.type === DOCUMENT ? TEXT : DOCTYPE)) {
    throw hierarchyError(
      `Nodes of type '${node.name}' may not be inserted inside nodes of type '${parent.name}'.`,
    );
  }
  if (parent.type !== DOCUMENT) return;
  const staying = tree.childrenOf(parent).filter((child) => !leaving.includes(child));
  const children = [...staying, ...(node.type === FRAGMENT ? tree.childrenOf(node) : [node])];
  const count = (/** @type {number} */ type) => children.filter((child) => child.type === type).length;
  if (count(TEXT) || count(ELEMENT) > 1 || count(DOCTYPE) > 1) {
    throw hierarchyError('A document holds one doctype, one element and no text.');
  }
}

/** @type {(parent: TreeNode, node: TreeNode, next: TreeNode | null) => void} */
function insert(parent, node, next) {
  checkInsertion(parent, node);
  checkChild(parent, next, 'before which the new node is to be inserted');
  tree.splice(parent, node, next);
}

/** @type {(parent: TreeNode, node: TreeNode, old: TreeNode) => void} */
function replace(parent, node, old) {
  checkInsertion(parent, node, [old]);
  checkChild(parent, old, 'to be replaced');
  tree.splice(parent, node, old.next, [old]);
}

/** @type {(node: TreeNode, owner: TreeNode) => TreeNode} */
function copyOne(node, owner) {
  if (node.type === DOCUMENT) return tree.createDocument();
  const copy =
    node.type === ELEMENT
      ? tree.createElement(owner, node.name, node.namespace)
      : tree.createNode(owner, node.type, node.name, node.data);
  copy.prefix = node.prefix;
  for (const { name, localName, namespace, value } of node.attributes) {
    tree.changeAttribute(copy, { name, localName, namespace, value }, value);
  }
  const { value, checked, publicId, systemId, started } = node;
  if (node.type === DOCTYPE) Object.assign(copy, { publicId, systemId });
  if (node.tag === 'input' || node.tag === 'textarea') Object.assign(copy, { value, checked });
  if (node.tag === 'script') copy.started = started;
  return copy;
}

/** @type {(node: TreeNode, deep: boolean, owner: TreeNode) => TreeNode} */
function copyTree(node, deep, owner) {
  const copy = copyOne(node, owner);
  if (!deep) return copy;
  const holder = copy.content ?? copy;
  for (const child of tree.childrenOf(node.content ?? node)) {
    tree.relink(holder, [copyTree(child, true, holder.document)], null, []);
  }
  return copy;
}

/**
 * https://dom.spec.whatwg.org/#concept-node-clone
 * @type {(node: TreeNode, deep: boolean, owner?: TreeNode) => TreeNode}
 */
function clone(node, deep, owner = node.document) {
  const copy = copyTree(node, deep, owner);
  tree.react();
  return copy;
}

/**
 * https://dom.spec.whatwg.org/#converting-nodes-into-a-node
 * @type {(values: unknown[], owner: TreeNode) => TreeNode}
 */
function gather(values, owner) {
  const nodes = values.map((value) => (isNode(value) ? nodeOf(value) : tree.createText(owner, `${value}`)));
  if (nodes.length === 1) return nodes[0];
  const fragment = tree.createFragment(owner);
  for (const node of nodes) insert(fragment, node, null);
  return fragment;
}

/** @type {(node: TreeNode, way: 'previous' | 'next', moving: unknown[]) => TreeNode | null} */
function siblingThatStays(node, way, moving) {
  let sibling = node[way];
  while (sibling?.object && moving.includes(sibling.object)) sibling = sibling[way];
  return sibling;
}

class NodeEditing {
  /** @param {unknown} child */
  appendChild(child) {
    insert(nodeOf(this), nodeOf(child), null);
    return child;
  }

  /** @type {(child: unknown, next: unknown) => unknown} */
  insertBefore(child, next) {
    checkArguments(arguments.length, 2, 'insertBefore');
    insert(nodeOf(this), nodeOf(child), next === null || next === undefined ? null : nodeOf(next));
    return child;
  }

  /** @param {unknown} child */
  removeChild(child) {
    checkChild(nodeOf(this), nodeOf(child), 'to be removed');
    tree.remove(nodeOf(child));
    return child;
  }

  /** @type {(child: unknown, old: unknown) => unknown} */
  replaceChild(child, old) {
    replace(nodeOf(this), nodeOf(child), nodeOf(old));
    return old;
  }

  cloneNode(deep = false) {
    return wrap(clone(nodeOf(this), deep));
  }

  normalize() {
    for (const node of tree.subtreeOf(nodeOf(this)).slice(1)) {
      if (node.type !== TEXT || !node.parent) continue;
      if (!node.data) tree.remove(node);
      while (node.next?.type === TEXT) {
        if (node.next.data) tree.setData(node, node.data + node.next.data);
        tree.remove(node.next);
      }
    }
  }
}

class ParentNode {
  /** @param {unknown[]} values */
  append(...values) {
    const parent = nodeOf(this);
    insert(parent, gather(values, parent.document), null);
  }

  /** @param {unknown[]} values */
  prepend(...values) {
    const parent = nodeOf(this);
    insert(parent, gather(values, parent.document), parent.first);
  }

  /** @param {unknown[]} values */
  replaceChildren(...values) {
    const parent = nodeOf(this);
    const node = gather(values, parent.document);
    const old = tree.childrenOf(parent);
    checkInsertion(parent, node, old);
    tree.splice(parent, node, null, old);
  }
}

class ChildNode {
  /** @param {unknown[]} values */
  before(...values) {
    const { parent, document } = nodeOf(this);
    if (!parent) return;
    const previous = siblingThatStays(nodeOf(this), 'previous', values);
    insert(parent, gather(values, document), previous ? previous.next : parent.first);
  }

  /** @param {unknown[]} values */
  after(...values) {
    const { parent, document } = nodeOf(this);
    const next = siblingThatStays(nodeOf(this), 'next', values);
    if (parent) insert(parent, gather(values, document), next);
  }

  /** @param {unknown[]} values */
  replaceWith(...values) {
    const old = nodeOf(this);
    const { parent } = old;
    if (!parent) return;
    const next = siblingThatStays(old, 'next', values);
    const node = gather(values, old.document);
    if (old.parent === parent) replace(parent, node, old);
    else insert(parent, node, next);
  }

  remove() {
    tree.remove(nodeOf(this));
  }
}

module.exports = { NodeEditing, ParentNode, ChildNode, insert, replace, clone };
