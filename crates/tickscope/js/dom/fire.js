/** @import { TreeNode } from './types.js' */
/** @import { Listener } from '../web/listeners.js' */
const { fire, listenersOf } = require('../web/event-target.js');
const { wrap } = require('./node.js');
const { eventParentOf } = require('./slots.js');
const { document } = require('./tree.js');

/** @type {(node: TreeNode, type: string, test: (listeners: readonly Listener[]) => boolean) => boolean} */
function someStop(node, type, test) {
  for (let /** @type {TreeNode | undefined} */ stop = node; stop; stop = eventParentOf(stop)) {
    if (stop.object && test(listenersOf(stop.object, type))) return true;
    if (stop === document) return type !== 'load' && test(listenersOf(globalThis, type));
  }
  return false;
}

/** @type {(node: TreeNode, type: string) => boolean} */
const isHeard = (node, type) => someStop(node, type, (listeners) => listeners.length > 0);
/** @type {(node: TreeNode, type: string) => boolean} An ancestor would hear it even if it doesn't bubble. */
const isCaptured = (node, type) => someStop(node, type, (listeners) => listeners.some((it) => it.capture));

let fired = 0;
const eventsFired = () => fired;

/**
 * Fires a trusted event. If nothing listens and it does nothing by itself, neither it nor its class is made.
 * @param {TreeNode} node
 * @param {string} type
 * @param {object} [init]
 * @param {string} [kind] Its class, if not `Event`.
 * @returns {boolean} False if a listener prevented the default.
 */
function fireAt(node, type, init, kind) {
  // A click has its activation behaviour.
  if (type !== 'click' && !isHeard(node, type)) return true;
  fired++;
  const Class = kind ? require('./ui-events.js')[kind] : require('../web/event.js').Event;
  return fire(wrap(node), new Class(type, init));
}

/** @param {TreeNode} control */
function fireInputAndChange(control) {
  fireAt(control, 'input', { bubbles: true, composed: true });
  fireAt(control, 'change', { bubbles: true });
}

module.exports = { eventParentOf, isHeard, isCaptured, eventsFired, fireAt, fireInputAndChange };
