// The `slotchange` event. Loaded with the first shadow root.

/** @import { TreeNode } from './types.js' */
const { fireAt } = require('./fire.js');
const { assignedTo, slotsIn } = require('./slots.js');
const tree = require('./tree.js');

/** @type {Set<TreeNode>} */
const signalled = new Set();

/**
 * https://dom.spec.whatwg.org/#signal-a-slot-change
 * @param {TreeNode | undefined} shadow
 */
function checkSlots(shadow) {
  for (const slot of shadow?.host ? slotsIn(shadow) : []) {
    const [before, now] = [slot.assigned ?? [], assignedTo(slot)];
    slot.assigned = now;
    if (
      signalled.has(slot) ||
      (before.length === now.length && before.every((node, index) => node === now[index]))
    )
      continue;
    signalled.add(slot);
    require('./mutation-observer.js').queueDelivery(() => {
      signalled.delete(slot);
      fireAt(slot, 'slotchange', { bubbles: true });
    });
  }
}

tree.watchers.push({
  children({ parent, added, removed }) {
    checkSlots(parent.shadow);
    const root = tree.rootOf(parent);
    if (root.host && [...added, ...removed].some((node) => slotsIn(node).length)) checkSlots(root);
  },
  attribute(element, { name }) {
    if (name === 'slot') checkSlots(element.parent?.shadow);
    if (name === 'name' && element.tag === 'slot') checkSlots(tree.rootOf(element));
  },
});
