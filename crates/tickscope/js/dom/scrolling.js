// Scroll positions and their events: https://drafts.csswg.org/cssom-view/#scrolling-events
// DEVIATION: with no layout, whatever is told to scroll does, at once and without a limit.

/** @import { TreeNode } from './types.js' */
const loop = require('native:loop');
const { fireAt } = require('./fire.js');
const { page } = require('./lifecycle.js');
const { document, tell } = require('./tree.js');

/** @type {Set<TreeNode>} */
const scrolled = new Set();

/** @type {(node: TreeNode) => TreeNode} The root element scrolls the window. */
const scrollerFor = (node) => (node.parent === document ? document : node);

/** @type {(node: TreeNode) => { left: number, top: number }} */
const positionOf = (node) => scrollerFor(node).scroll ?? { left: 0, top: 0 };

/** @type {(node: TreeNode, left: number, top: number) => void} */
function setPosition(node, left, top) {
  const [old, scroll] = [positionOf(node), { left: Math.max(0, left || 0), top: Math.max(0, top || 0) }];
  if (old.left === scroll.left && old.top === scroll.top) return;
  scrollerFor(node).scroll = scroll;
  if (!node.connected || page.isEmulated) return;
  if (!scrolled.size) loop.inNextFrame('scroll', runScrollSteps);
  scrolled.add(scrollerFor(node));
  loop.invalidate();
  tell.viewChanged?.();
}

/** https://drafts.csswg.org/cssom-view/#document-run-the-scroll-steps */
function runScrollSteps() {
  const nodes = [...scrolled];
  scrolled.clear();
  for (const type of ['scroll', 'scrollend'])
    for (const node of nodes) fireAt(node, type, { bubbles: node === document });
}

/** @type {(node: TreeNode, args: any[], isRelative: boolean) => void} Takes `(x, y)` or `({ left, top })`. */
function scrollForProgram(node, args, isRelative) {
  const { left, top } = args.length > 1 ? { left: args[0], top: args[1] } : (args[0] ?? {});
  const old = positionOf(node);
  if (isRelative) setPosition(node, old.left + +(left ?? 0), old.top + +(top ?? 0));
  else setPosition(node, +(left ?? old.left), +(top ?? old.top));
  const hasMoved = positionOf(node).top !== old.top || positionOf(node).left !== old.left;
  if (hasMoved && !page.isEmulated)
    loop.notice('there is no layout, so whatever is told to scroll does, though its content might fit');
}

module.exports = { positionOf, setPosition, scrollForProgram };
