// https://html.spec.whatwg.org/#the-popover-attribute
// DEVIATION: `hint` popovers share the stack of `auto` ones.

/** @import { TreeNode } from './types.js' */
const loop = require('native:loop');
const { domException } = require('../web/idl.js');
const { popovers } = require('./attention.js');
const { focusedElement, isFocusable, moveFocus } = require('./focus.js');
const { elementById } = require('./ids.js');
const { nodeOf, wrap } = require('./node.js');
const { announceToggle, queueToggle } = require('./toggle.js');
const tree = require('./tree.js');

/** @type {Map<TreeNode, { focused: TreeNode | null }>} What had the focus when each was shown. */
const openings = new Map();

/** @type {(element: TreeNode) => string | null} */
function kindOf(element) {
  const kind = tree.attributeOf(element, 'popover')?.toLowerCase();
  if (kind === undefined) return null;
  return kind === '' || kind === 'auto' ? 'auto' : kind === 'hint' ? kind : 'manual';
}

/** @type {(button: TreeNode) => TreeNode | undefined} */
function targetOf(button) {
  const target =
    button.popoverTarget ?? elementById(tree.rootOf(button), tree.attributeOf(button, 'popovertarget') ?? '');
  return target && kindOf(target) ? target : undefined;
}

const dismissible = () => popovers.filter((it) => kindOf(it) !== 'manual');

/** @type {(...nodes: (TreeNode | undefined)[]) => void} Hides the popovers above the topmost that holds one of these. */
function hideUnrelatedTo(...nodes) {
  const kept = nodes.flatMap((node) => tree.lineageOf(node ?? null, true));
  for (const popover of dismissible().toReversed()) {
    if (kept.includes(popover)) return;
    hide(popover);
  }
}

/** @type {(popover: TreeNode, invoker?: TreeNode) => void} https://html.spec.whatwg.org/#show-popover */
function show(popover, invoker) {
  if (popovers.includes(popover)) return;
  if (!popover.connected)
    throw domException('InvalidStateError', 'Invalid on disconnected popover elements.');
  if (!announceToggle(popover, true) || popovers.includes(popover) || !popover.connected) return;
  if (kindOf(popover) !== 'manual') hideUnrelatedTo(popover, invoker);
  openings.set(popover, { focused: focusedElement() });
  popovers.push(popover);
  loop.invalidate();
  const first = tree
    .subtreeOf(popover, true)
    .find((it) => tree.hasAttribute(it, 'autofocus') && isFocusable(it));
  if (first) moveFocus(first);
  queueToggle(popover, true);
}

/** @param {TreeNode} popover */
function forget(popover) {
  openings.delete(popover);
  if (popovers.includes(popover)) popovers.splice(popovers.indexOf(popover), 1);
}

/** @param {TreeNode} popover https://html.spec.whatwg.org/#hide-popover-algorithm */
function hide(popover) {
  const opening = openings.get(popover);
  if (!opening) return;
  // A listener that hides it again must find nothing left to do.
  openings.delete(popover);
  if (kindOf(popover) !== 'manual') hideUnrelatedTo(popover);
  announceToggle(popover, false);
  forget(popover);
  loop.invalidate();
  queueToggle(popover, false);
  const holdsFocus = tree.lineageOf(focusedElement(), true).includes(popover);
  if (holdsFocus && opening.focused && isFocusable(opening.focused)) moveFocus(opening.focused);
}

function hideTopmost() {
  const topmost = dismissible().pop();
  if (topmost) hide(topmost);
  return !!topmost;
}

/** @param {TreeNode} clicked https://html.spec.whatwg.org/#light-dismiss-open-popovers */
function lightDismiss(clicked) {
  hideUnrelatedTo(clicked, ...tree.lineageOf(clicked, true).map(targetOf));
}

/** @param {TreeNode} button https://html.spec.whatwg.org/#popover-target-attribute-activation-behavior */
function invoke(button) {
  const [popover, action] = [targetOf(button), tree.attributeOf(button, 'popovertargetaction')];
  if (!popover?.connected) return;
  if (!popovers.includes(popover)) {
    if (action !== 'hide') show(popover, button);
  } else if (action !== 'show') hide(popover);
}

tree.watchers.push({
  disconnected: forget,
  attribute(element, { name }, old, value) {
    if (name === 'popover' && old !== value) tree.reactions.push(() => hide(element));
  },
});

/** @param {unknown} object */
function toPopover(object) {
  if (kindOf(nodeOf(object))) return nodeOf(object);
  throw domException('NotSupportedError', 'Not supported on elements that are not popovers.');
}

class Popover {
  get popover() {
    return kindOf(nodeOf(this));
  }
  set popover(kind) {
    tree.setAttribute(nodeOf(this), 'popover', kind === null ? null : `${kind}`);
  }
  /** @param {{ source?: unknown }} [options] */
  showPopover(options) {
    show(toPopover(this), options?.source ? nodeOf(options.source) : undefined);
  }
  hidePopover() {
    hide(toPopover(this));
  }
  /** @param {any} [options] */
  togglePopover(options) {
    const popover = toPopover(this);
    const force = typeof options === 'object' ? options?.force : options;
    if (force ?? !popovers.includes(popover)) show(popover);
    else hide(popover);
    return popovers.includes(popover);
  }
}

class PopoverInvoker {
  get popoverTargetElement() {
    return wrap(targetOf(nodeOf(this)));
  }
  set popoverTargetElement(target) {
    nodeOf(this).popoverTarget = target ? nodeOf(target) : undefined;
    tree.setAttribute(nodeOf(this), 'popovertarget', target ? '' : null);
  }
}

module.exports = { Popover, PopoverInvoker, hideUnrelatedTo, hideTopmost, lightDismiss, invoke };
