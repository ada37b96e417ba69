// Where the focus is, and what keeps it from the rest of the page. Selectors read this; `focus.js`, dialogs and popovers write it.

/** @import { TreeNode } from './types.js' */

const focus = {
  /** @type {TreeNode | null} */
  element: null,
};

/** @type {TreeNode[]} The dialogs that block the rest of the page, the topmost last. */
const modals = [];

/** @type {TreeNode[]} The popovers that are showing, the topmost last. */
const popovers = [];

module.exports = { focus, modals, popovers };
