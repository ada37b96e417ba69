// Shadow roots, and which slot shows which node: https://dom.spec.whatwg.org/#finding-slots-and-slotables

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

/** @type {(host: TreeNode, options: Pick<TreeNode, 'mode' | 'delegatesFocus' | 'clonable' | 'declarative'>) => TreeNode} */
function attachShadow(host, options) {
  host.shadow = Object.assign(tree.createFragment(host.document), options, {
    host,
    connected: host.connected,
  });
  tree.tell.shadowAttached?.();
  return host.shadow;
}

/** @type {(host: TreeNode, template: TreeNode) => boolean} For `<template shadowrootmode>`: its content becomes the shadow root. */
function attachDeclared(host, template) {
  const mode = tree.attributeOf(template, 'shadowrootmode')?.toLowerCase();
  if ((mode !== 'open' && mode !== 'closed') || host.shadow || !canHostShadow(host)) return false;
  const delegatesFocus = tree.hasAttribute(template, 'shadowrootdelegatesfocus');
  const clonable = tree.hasAttribute(template, 'shadowrootclonable');
  template.content = attachShadow(host, { mode, delegatesFocus, clonable, declarative: true });
  return true;
}

/** @type {(host: TreeNode) => boolean} */
const canHostShadow = ({ tag, definition }) =>
  /^(article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span|.*-.*)$/.test(tag) &&
  !definition?.disabledFeatures.includes('shadow');

module.exports = { attachDeclared, canHostShadow, attachShadow, slotsIn, slotFor, assignedTo, eventParentOf };
