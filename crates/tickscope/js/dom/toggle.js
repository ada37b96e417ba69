// The `beforetoggle` and `toggle` events, and groups of `details`.

/** @import { TreeNode } from './types.js' */
const loop = require('native:loop');
const { fireAt } = require('./fire.js');
const { attributeOf, changeAttribute, findAttribute, hasAttribute, rootOf, subtreeOf } = require('./tree.js');

/** @type {Map<TreeNode, { task: loop.TaskId, oldState: string }>} */
const toggles = new Map();

/** @type {(open: boolean) => { oldState: string, newState: string }} */
const changeTo = (open) =>
  open ? { oldState: 'closed', newState: 'open' } : { oldState: 'open', newState: 'closed' };

/**
 * https://html.spec.whatwg.org/#queue-a-details-toggle-event-task
 * @param {TreeNode} element Several changes in a row make one event.
 * @param {boolean} open
 */
function queueToggle(element, open) {
  const earlier = toggles.get(element);
  if (earlier) loop.cancelTask(earlier.task);
  const change = changeTo(open);
  const { oldState } = earlier ?? change;
  const task = loop.queueTask({ source: 'dom-manipulation', label: 'toggle event' }, () => {
    toggles.delete(element);
    fireAt(element, 'toggle', { ...change, oldState }, 'ToggleEvent');
  });
  toggles.set(element, { task, oldState });
}

/** @type {(element: TreeNode, open: boolean) => boolean} False if a listener keeps it from opening. */
const announceToggle = (element, open) =>
  fireAt(element, 'beforetoggle', { cancelable: open, ...changeTo(open) }, 'ToggleEvent');

/**
 * https://html.spec.whatwg.org/#ensure-details-exclusivity-by-closing-other-elements-if-needed
 * @type {(details: TreeNode, wins: boolean) => void} One that is opened wins; one that joins a group gives way.
 */
function keepOneOpen(details, wins) {
  const name = attributeOf(details, 'name');
  if (!name || !hasAttribute(details, 'open')) return;
  const rival = subtreeOf(rootOf(details)).find(
    (it) =>
      it !== details && it.tag === 'details' && attributeOf(it, 'name') === name && hasAttribute(it, 'open'),
  );
  const loser = rival && (wins ? rival : details);
  const open = loser && findAttribute(loser, 'open');
  if (open) changeAttribute(loser, open, null);
}

module.exports = { announceToggle, queueToggle, keepOneOpen };
