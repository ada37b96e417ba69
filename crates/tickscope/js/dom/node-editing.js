// The methods that add, move and remove nodes, with the checks that keep the tree a tree.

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

/** @type {(outer: TreeNode, inner: TreeNode | null | undefined) => boolean} */
function holds(outer, inner) {
  if (inner?.connected && !outer.connected) return false;
  while (inner && inner !== outer) inner = inner.parent ?? inner.host;
  return !!inner;
}

/**
 * https://dom.spec.whatwg.org/#concept-node-ensure-pre-insertion-validity
 * @type {(parent: TreeNode, node: TreeNode, leaving?: TreeNode[]) => void}
 */
function checkInsertion(parent, node, leaving) {
  if (parent.type !== ELEMENT && parent.type !== FRAGMENT && parent.type !== DOCUMENT) {
    throw hierarchyError('This node type does not support this method.');
  }
  if (node === parent || ((node.first || node.shadow) && holds(node, parent))) {
    throw hierarchyError('The new child element contains the parent.');
  }
  if (node.type === DOCUMENT || node.type === (parent.type === DOCUMENT ? TEXT : DOCTYPE)) {
    throw hierarchyError(
      `Nodes of type '${node.name}' may not be inserted inside nodes of type '${parent.name}'.`,
    );
  }
  if (parent.type !== DOCUMENT) return;
  const staying = tree.childrenOf(parent).filter((child) => !leaving?.includes(child));
  const children = [...staying, ...(node.type === FRAGMENT ? tree.childrenOf(node) : [node])];
  const count = (/** @type {number} */ type) => children.filter((child) => child.type === type).length;
  if (count(TEXT) || count(ELEMENT) > 1 || count(DOCTYPE) > 1) {
    throw hierarchyError('A document holds one doctype, one element and no text.');
  }
}

/** @type {(parent: TreeNode, node: TreeNode, next: TreeNode | null) => void} */
function insert(parent, node, next) {
  const isPlain =
    parent.type === ELEMENT && (node.type === ELEMENT || node.type === TEXT) && !node.parent && !next;
  if (isPlain && !holds(node, parent)) return tree.append(parent, node);
  insertOnly(parent, node, next);
  tree.react();
}

/** @type {typeof insert} The caller must `react`. */
function insertOnly(parent, node, next) {
  checkInsertion(parent, node);
  if (next) checkChild(parent, next, 'before which the new node is to be inserted');
  tree.spliceOnly(parent, node, next);
}

/** @type {(parent: TreeNode, node: TreeNode, old: TreeNode) => void} */
function replace(parent, node, old) {
  checkInsertion(parent, node, [old]);
  checkChild(parent, old, 'to be replaced');
  tree.splice(parent, node, old.next, [old]);
}

/**
 * https://dom.spec.whatwg.org/#converting-nodes-into-a-node
 * @type {(values: unknown[], owner: TreeNode) => TreeNode}
 */
function gather(values, owner) {
  const nodes = values.map((value) => (isNode(value) ? nodeOf(value) : tree.createText(owner, `${value}`)));
  if (nodes.length === 1) return nodes[0];
  const fragment = tree.createFragment(owner);
  for (const node of nodes) insertOnly(fragment, node, null);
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
    return wrap(require('./clone.js').clone(nodeOf(this), deep));
  }

  normalize() {
    for (const node of tree.subtreeOf(nodeOf(this)).slice(1)) {
      if (node.type !== TEXT || !node.parent) continue;
      if (!node.data) tree.remove(node);
      while (node.next?.type === TEXT) {
        if (node.next.data) tree.setData(node, node.data + node.next.data, node.data.length, 0);
        tree.tell.merging?.(node, node.next);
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

  /** @type {(moved: unknown, child: unknown) => void} */
  moveBefore(moved, child) {
    checkArguments(arguments.length, 2, 'moveBefore');
    const [parent, node] = [nodeOf(this), nodeOf(moved)];
    const next = child === moved ? node.next : child ? nodeOf(child) : null;
    if (
      !node.parent ||
      node.type === DOCTYPE ||
      tree.lineageOf(parent, true).pop() !== tree.lineageOf(node, true).pop()
    )
      throw hierarchyError(
        'State-preserving atomic move cannot be performed on nodes participating in an invalid hierarchy.',
      );
    checkInsertion(parent, node);
    checkChild(parent, next, 'before which the node is to be moved');
    tree.move(parent, node, next);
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

module.exports = { NodeEditing, ParentNode, ChildNode, insert, replace };
