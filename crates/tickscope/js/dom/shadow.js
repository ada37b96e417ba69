// Shadow trees and slots: https://dom.spec.whatwg.org/#shadow-trees

/** @import { TreeNode } from './types.js' */
const { defineInterface, domException } = require('../web/idl.js');
const { include } = require('./members.js');
const { nodeOf, wrap } = require('./node.js');
const { DocumentFragment } = require('./other-nodes.js');
const { assignedTo, attachShadow, canHostShadow, slotFor } = require('./slots.js');
const tree = require('./tree.js');

class ShadowRoot extends DocumentFragment {
  get host() {
    return wrap(nodeOf(this).host);
  }
  get mode() {
    return nodeOf(this).mode;
  }
  get delegatesFocus() {
    return !!nodeOf(this).delegatesFocus;
  }
  get clonable() {
    return !!nodeOf(this).clonable;
  }
}
include(ShadowRoot, 'InnerHTML FocusScope StyleScope HitTesting AnimationScope');
defineInterface(ShadowRoot);

class ShadowHost {
  /** @param {{ mode?: string, delegatesFocus?: boolean, clonable?: boolean }} [init] */
  attachShadow({ mode, delegatesFocus, clonable } = {}) {
    const host = nodeOf(this);
    if (mode !== 'open' && mode !== 'closed') throw new TypeError("The mode must be 'open' or 'closed'.");
    if (!canHostShadow(host))
      throw domException('NotSupportedError', 'This element does not support attachShadow');
    const { shadow } = host;
    if (!shadow)
      return wrap(attachShadow(host, { mode, delegatesFocus: !!delegatesFocus, clonable: !!clonable }));
    if (!shadow.declarative || shadow.mode !== mode)
      throw domException('NotSupportedError', 'The element already hosts a shadow tree.');
    shadow.declarative = false;
    tree.setText(shadow, '');
    return wrap(shadow);
  }
  get shadowRoot() {
    const { shadow } = nodeOf(this);
    return shadow?.mode === 'open' ? wrap(shadow) : null;
  }
}

class Slottable {
  get assignedSlot() {
    const node = nodeOf(this);
    return node.parent?.shadow?.mode === 'open' ? wrap(slotFor(node)) : null;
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
