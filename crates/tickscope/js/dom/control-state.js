/** @import { TreeNode } from './types.js' */
const loop = require('native:loop');
const { isInPage } = require('./tree.js');

/** @type {(control: TreeNode, property: string, from: string, to: string) => void} For state that no attribute holds. */
function noteState(control, property, from, to) {
  if (from === to || !isInPage(control)) return;
  loop.invalidate();
  if (loop.tracing) require('./changes.js').record(control, property, from, to);
}

module.exports = { noteState };
