// Where the focus is, and what keeps it from the rest of the page. Selectors read this; `focus.js` and dialogs write it.

/** @import { TreeNode } from './types.js' */

const focus = {
  /** @type {TreeNode | null} */
  element: null,
};

/** @type {TreeNode[]} The dialogs that block the rest of the page, the topmost last. */
const modals = [];

module.exports = { focus, modals };
