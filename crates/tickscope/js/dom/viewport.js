// What a user does to the window: scrolls, resizes and hides it.

/** @import { TreeNode } from './types.js' */
const loop = require('native:loop');
const { fire } = require('../web/event-target.js');
const { fireAt } = require('./fire.js');
const { document, tell } = require('./tree.js');
const { view } = require('./view.js');

let resizeIsDue = false;

/** @param {TreeNode} element */
const scrollTo = (element) => require('./in-view.js').bringIntoView(element);

/** @type {(element: TreeNode, width: number, height: number) => void} The root element stands for the window. */
function resize(element, width, height) {
  if (element.parent === document) resizeWindow(width, height);
  else element.size = { width, height };
  loop.invalidate();
  tell.viewChanged?.();
}

/** @type {(width: number, height: number) => void} https://drafts.csswg.org/cssom-view/#document-run-the-resize-steps */
function resizeWindow(width, height) {
  if (width === view.width && height === view.height) return;
  view.width = width;
  view.height = height;
  if (resizeIsDue) return;
  resizeIsDue = true;
  loop.inNextFrame('resize', () => {
    resizeIsDue = false;
    fire(globalThis, 'resize');
  });
  tell.windowResized?.();
}

/** @param {boolean} hidden https://html.spec.whatwg.org/#update-the-visibility-state */
function setHidden(hidden) {
  if (hidden === view.hidden) return;
  if (hidden) fire(globalThis, 'blur');
  view.hidden = hidden;
  loop.setHidden(hidden);
  fireAt(document, 'visibilitychange', { bubbles: true });
  if (!hidden) fire(globalThis, 'focus');
}

module.exports = { scrollTo, resize, setHidden };
