// What is in view. With no layout, everything that is displayed is, but for what the scenario has yet to scroll to.

/** @import { TreeNode } from './types.js' */
const native = require('native:dom');
const { lineageOf } = require('./tree.js');
const { isRendered } = require('./visibility.js');

const targets = [...new Set(native.scrollTargets())];
/** @type {Set<TreeNode>} */
const reached = new Set();

/** @returns {TreeNode[]} */
function outOfView() {
  const found = targets.flatMap(
    (target) => require('./targets.js').find({ kind: 'scrollTo', target }, false).element ?? [],
  );
  return found.filter((element) => !reached.has(element));
}

/** @type {(element: TreeNode, below?: TreeNode[]) => boolean} */
const isInView = (element, below = outOfView()) =>
  isRendered(element) && !lineageOf(element, true).some((node) => below.includes(node));

/** @param {TreeNode} element */
function bringIntoView(element) {
  const { positionOf, setPosition } = require('./scrolling.js');
  const { cascadedValue } = require('./cascade.js');
  const lineage = lineageOf(element, true);
  for (const node of lineage) reached.add(node);
  /** @param {TreeNode} node */
  const scrolls = (node) =>
    !!node.tag && ['overflow', 'overflow-y'].some((it) => /auto|scroll/.test(cascadedValue(node, it) ?? ''));
  const scroller = lineage.slice(1).find(scrolls) ?? element.document;
  const { left, top } = positionOf(scroller);
  setPosition(scroller, left, top + require('./view.js').view.height);
}

module.exports = { outOfView, isInView, bringIntoView };
