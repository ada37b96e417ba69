// Which slot shows which node: https://dom.spec.whatwg.org/#finding-slots-and-slotables

/** @import { TreeNode } from './types.js' */
const tree = require('./tree.js');

/** @type {(root: TreeNode) => TreeNode[]} */
const slotsIn = (root) => tree.subtreeOf(root).filter((node) => node.tag === 'slot');

/** @type {(node: TreeNode) => TreeNode | undefined} */
function slotFor(node) {
  const shadow = node.parent?.shadow;
  if (!shadow || (node.type !== tree.ELEMENT && node.type !== tree.TEXT)) return undefined;
  const name = tree.attributeOf(node, 'slot') ?? '';
  return slotsIn(shadow).find((slot) => (tree.attributeOf(slot, 'name') ?? '') === name);
}

/** @type {(slot: TreeNode) => TreeNode[]} */
function assignedTo(slot) {
  const { host } = tree.rootOf(slot);
  return host ? tree.childrenOf(host).filter((child) => slotFor(child) === slot) : [];
}

/** @type {(node: TreeNode) => TreeNode | undefined} The next stop on a composed event's way up. */
function eventParentOf(node) {
  return (node.parent?.shadow && slotFor(node)) ?? node.parent ?? node.host;
}

module.exports = { slotsIn, slotFor, assignedTo, eventParentOf };
