// The page's progress from its first byte to its `load` event.

/** @import { TreeNode } from './types.js' */
const { registerDocument } = require('../web/window-events.js');
const { fireAt } = require('./fire.js');
const { document } = require('./tree.js');

const page = {
  /** The parser, not the program, is changing the tree. */
  building: false,
  /** It stands in for jsdom or happy-dom, which fetch nothing that an element refers to, and measure nothing. */
  isEmulated: false,
  /** @type {TreeNode | null} */
  currentScript: null,
  /** @type {((html: string) => void) | undefined} Set while `document.write` has somewhere to write. */
  write: undefined,
  /** @type {(() => void) | undefined} */
  runDeferredScripts: undefined,
  /** How many style sheets hold scripts back. */
  pendingSheets: 0,
  /** @type {(() => void)[]} */
  afterSheets: [],
};

registerDocument((stage) => {
  if (stage === 'DOMContentLoaded') fireAt(document, stage, { bubbles: true });
  else if (stage !== 'load') fireAt(document, 'readystatechange');
  if (stage === 'interactive') page.runDeferredScripts?.();
});

module.exports = { page };
