// Puts the program's changes to the page in the trace.

/** @import { TreeNode } from './types.js' */
const loop = require('native:loop');
const { page } = require('./lifecycle.js');
const { ELEMENT, TEXT, attributeOf, childrenOf, isInPage, textOf, watchers } = require('./tree.js');

/** Of an inserted or removed element, the trace keeps this much text. */
const LONGEST_TEXT = 10_000;

let serials = 0;

/** @param {TreeNode} node */
function describe(node) {
  const id = attributeOf(node, 'id');
  const [firstClass] = attributeOf(node, 'class')?.match(/\S+/) ?? [];
  return node.name + (id ? `#${id}` : firstClass ? `.${firstClass}` : '');
}

/** @type {(node: TreeNode, property: string, from: string | null, to: string | null) => void} */
function record(node, property, from, to) {
  if (from === to || page.building) return;
  const text = property === 'parent' ? textOf(node).slice(0, LONGEST_TEXT) : undefined;
  loop.recordChange((node.serial ??= ++serials), describe(node), property, from, to, text);
}

/** @type {(nodes: TreeNode[]) => string} */
const ownText = (nodes) => nodes.map((node) => (node.type === TEXT ? node.data : '')).join('');

watchers.push({
  attribute(element, { name }, old, value) {
    if (isInPage(element)) record(element, name, old, value);
  },
  data(node, old) {
    if (node.type !== TEXT || !node.parent || !isInPage(node)) return;
    const siblings = childrenOf(node.parent);
    const before = siblings.map((it) => (it === node ? { ...node, data: old } : it));
    record(node.parent, 'textContent', ownText(before), ownText(siblings));
  },
  children({ parent, added, removed, previous }) {
    if (!isInPage(parent) || page.building) return;
    for (const node of removed) if (node.type === ELEMENT) record(node, 'parent', describe(parent), null);
    for (const node of added) if (node.type === ELEMENT) record(node, 'parent', null, describe(parent));
    if (ownText(added) === ownText(removed)) return;
    const children = childrenOf(parent);
    const start = previous ? children.indexOf(previous) + 1 : 0;
    const before = [...children.slice(0, start), ...removed, ...children.slice(start + added.length)];
    record(parent, 'textContent', ownText(before), ownText(children));
  },
});

module.exports = { record };
