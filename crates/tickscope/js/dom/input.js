// What a scenario does to the page. Each function runs in a user-interaction task.

/** @import { TreeNode } from './types.js' */
const native = require('native:dom');
const loop = require('native:loop');
const { isDisabled, pointer } = require('./controls.js');
const { focusedElement, isFocusable, moveFocus } = require('./focus.js');
const { document } = require('./tree.js');
const { obstacleTo } = require('./visibility.js');
require('./document.js');

/** @type {(() => void) | undefined} Lets go of the button or key that is down. */
let releaseHeld;

/** @type {(label: string, delay: number, release: () => void) => void} The next input cuts the delay short. */
function hold(label, delay, release) {
  const task = loop.queueTask({ source: 'user-interaction', label, delay }, () => releaseHeld?.());
  releaseHeld = () => {
    releaseHeld = undefined;
    loop.cancelTask(task);
    release();
  };
}

/** @type {(selector: string) => TreeNode | null} Null if a user could not reach it. */
function targetOf(selector) {
  const hasState = (/** @type {TreeNode} */ element, /** @type {string} */ state) =>
    require('./pseudo-classes.js').hasState(element, state);
  const found = native.select(selector, document, hasState, 'first');
  if (!found) return loop.failScenario(`\`${selector}\` is not a valid selector`);
  if (!found.length) loop.failScenario(`no element matches \`${selector}\` at ${Math.round(loop.now())} ms`);
  const obstacle = obstacleTo(found[0]);
  if (obstacle)
    loop.notice(`the scenario's input to \`${selector}\` was dropped: the element is ${obstacle}`);
  return obstacle ? null : found[0];
}

/** @param {string} selector */
function click(selector) {
  releaseHeld?.();
  pointer.usedLast = true;
  const target = targetOf(selector);
  if (target) require('./mouse.js').click(target, hold);
}

/** @type {(selector: string | undefined, key: string) => void} */
function press(selector, key) {
  releaseHeld?.();
  pointer.usedLast = false;
  if (selector !== undefined) {
    const target = targetOf(selector);
    if (!target || isDisabled(target)) return;
    if (target !== focusedElement() && isFocusable(target)) moveFocus(target);
  }
  require('./keyboard.js').press(key, hold);
}

// Typing a character is pressing its key.
module.exports = { click, type: press, press };
