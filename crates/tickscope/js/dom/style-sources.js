/** @import { TreeNode } from './types.js' */
const { watchers } = require('./tree.js');

/** @type {Set<TreeNode>} The page's `style` elements, and its links to sheets. */
const styleSources = new Set();

/** What a read of a computed style or a size forces. */
function flushStyles() {
  for (const watcher of watchers) watcher.stylesNeeded?.();
}

module.exports = { styleSources, flushStyles };
