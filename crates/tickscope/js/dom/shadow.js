// Shadow trees and slots: https://dom.spec.whatwg.org/#shadow-trees

/** @import { TreeNode } from './types.js' */
const { INTERNAL, defineInterface, domException } = require('../web/idl.js');
const { fireAt } = require('./fire.js');
const { include } = require('./members.js');
const { nodeOf, wrap } = require('./node.js');
const { DocumentFragment } = require('./other-nodes.js');
const { assignedTo, slotFor, slotsIn } = require('./slots.js');
const tree = require('./tree.js');

class ShadowRoot extends DocumentFragment {
  get host() {
    return wrap(nodeOf(this).host);
  }
  get mode() {
    return nodeOf(this).mode;
  }
}
defineInterface(ShadowRoot);
include(ShadowRoot, 'InnerHTML FocusScope');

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
    if ([...added, ...removed].some((node) => slotsIn(node).length)) checkSlots(tree.rootOf(parent));
  },
  attribute(element, { name }) {
    if (name === 'slot') checkSlots(element.parent?.shadow);
    if (name === 'name' && element.tag === 'slot') checkSlots(tree.rootOf(element));
  },
});

class ShadowHost {
  /** @param {{ mode?: string }} [init] */
  attachShadow(init) {
    const host = nodeOf(this);
    if (init?.mode !== 'open' && init?.mode !== 'closed')
      throw new TypeError("The mode must be 'open' or 'closed'.");
    if (host.shadow) throw domException('NotSupportedError', 'The element already hosts a shadow tree.');
    host.shadow = Object.assign(tree.createFragment(host.document), {
      host,
      mode: init.mode,
      connected: host.connected,
    });
    return new ShadowRoot(INTERNAL, host.shadow);
  }
  get shadowRoot() {
    const { shadow } = nodeOf(this);
    return shadow?.mode === 'open' ? wrap(shadow) : null;
  }
}

class Slottable {
  get assignedSlot() {
    return wrap(slotFor(nodeOf(this)));
  }
}

/** @type {(slot: TreeNode, flatten?: boolean) => TreeNode[]} */
function contentsOf(slot, flatten) {
  const assigned = assignedTo(slot);
  if (!flatten) return assigned;
  return (assigned.length ? assigned : tree.childrenOf(slot)).flatMap((node) =>
    node.tag === 'slot' ? contentsOf(node, true) : node,
  );
}

class Slot {
  /** @param {{ flatten?: boolean }} [options] */
  assignedNodes(options) {
    return contentsOf(nodeOf(this), options?.flatten).map(wrap);
  }
  /** @param {{ flatten?: boolean }} [options] */
  assignedElements(options) {
    return contentsOf(nodeOf(this), options?.flatten)
      .filter((node) => node.type === tree.ELEMENT)
      .map(wrap);
  }
}

module.exports = { ShadowRoot, ShadowHost, Slottable, Slot };
