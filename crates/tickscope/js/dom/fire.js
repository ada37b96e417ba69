/** @import { TreeNode } from './types.js' */
const { fire, listenersOf } = require('../web/event-target.js');
const { document } = require('./tree.js');

/** @type {(node: TreeNode, event?: { composed: boolean }) => TreeNode | undefined} The next stop on an event's way up. */
function eventParentOf(node, event) {
  if (node.parent?.shadow) return require('./shadow.js').slotFor(node) ?? node.parent;
  return node.parent ?? (event?.composed === false ? undefined : node.host);
}

/** @type {(node: TreeNode, type: string) => boolean} */
function isHeard(node, type) {
  for (let /** @type {TreeNode | undefined} */ stop = node; stop; stop = eventParentOf(stop)) {
    if (stop.object && listenersOf(stop.object, type).length) return true;
    if (stop === document) return type !== 'load' && listenersOf(globalThis, type).length > 0;
  }
  return false;
}

let fired = 0;
const eventsFired = () => fired;

/**
 * Fires a trusted event, unless nothing listens: then neither it nor its class is made.
 * @param {TreeNode} node
 * @param {string} type
 * @param {object} [init]
 * @param {string} [kind] Its class, if not `Event`.
 * @returns {boolean} False if a listener prevented the default.
 */
function fireAt(node, type, init, kind) {
  if (!isHeard(node, type)) return true;
  fired++;
  const Class = kind ? require('./ui-events.js')[kind] : require('../web/event.js').Event;
  return fire(require('./node.js').wrap(node), new Class(type, init));
}

/** @param {TreeNode} control */
function fireInputAndChange(control) {
  fireAt(control, 'input', { bubbles: true, composed: true });
  fireAt(control, 'change', { bubbles: true });
}

module.exports = { eventParentOf, isHeard, eventsFired, fireAt, fireInputAndChange };
