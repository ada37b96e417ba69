// Clicks that don't come from the mouse.

/** @import { TreeNode } from './types.js' */
const { stateOf } = require('../web/event.js');
const { isDisabled } = require('./controls.js');
const { nodeOf, wrap } = require('./node.js');
const events = require('./ui-events.js');

/**
 * https://html.spec.whatwg.org/#fire-a-synthetic-pointer-event
 * @type {(element: TreeNode, trusted: boolean, detail?: number) => void}
 */
function click(element, trusted, detail = 0) {
  if (element.clicking || (element.tag !== 'fieldset' && isDisabled(element))) return;
  const event = new events.PointerEvent('click', {
    bubbles: true,
    cancelable: true,
    composed: true,
    view: globalThis,
    detail,
    pointerId: -1,
  });
  stateOf(event).trusted = trusted;
  element.clicking = true;
  require('../web/dispatch.js').dispatch(wrap(element), event);
  element.clicking = false;
}

/** @param {TreeNode} element */
const clickForUser = (element) => click(element, true);

class Clickable {
  click() {
    click(nodeOf(this), false);
  }
}

module.exports = { Clickable, click, clickForUser };
