// The events of a real click, in Chromium's order: https://w3c.github.io/uievents/#events-mouseevent-event-order

/** @import { Hold, TreeNode } from './types.js' */
const { popovers } = require('./attention.js');
const { isDisabled, pointer } = require('./controls.js');
const { eventParentOf, eventsFired, fireAt } = require('./fire.js');
const { isFocusable, moveFocus } = require('./focus.js');
const { wrap } = require('./node.js');
const { slotFor } = require('./slots.js');
const { ELEMENT, TEXT, childrenOf, isInPage, subtreeOf } = require('./tree.js');
const { takesPointer } = require('./visibility.js');

/** @type {TreeNode[]} What the pointer is over, from the inside out. */
let hovered = [];

/** @param {TreeNode} node */
function pathOf(node) {
  const path = [];
  for (let /** @type {TreeNode | undefined} */ stop = node; stop; stop = eventParentOf(stop)) path.push(stop);
  return path;
}

/** @type {(node: TreeNode, type: string, init?: object, related?: TreeNode | null) => boolean} */
function send(node, type, init, related) {
  const travels = !type.endsWith('enter') && !type.endsWith('leave');
  const common = {
    bubbles: travels,
    cancelable: travels,
    composed: travels,
    view: globalThis,
    relatedTarget: wrap(related),
  };
  if (type.startsWith('mouse') || type === 'dblclick')
    return fireAt(node, type, { ...common, ...init, button: 0 }, 'MouseEvent');
  const device = { pointerId: 1, pointerType: 'mouse', isPrimary: type !== 'click' };
  return fireAt(node, type, { ...common, ...device, ...init }, 'PointerEvent');
}

/** @type {(target: TreeNode, button: number) => void} */
function moveOver(target, button) {
  const [before, after] = [hovered.filter(isInPage), pathOf(target)];
  if (hovered[0] === target) return;
  const from = before[0];
  const wasRemoved = from !== hovered[0];
  hovered = after;
  pointer.over = target;
  for (const device of ['pointer', 'mouse']) {
    if (from && !wasRemoved) send(from, `${device}out`, { button }, target);
    for (const node of before) if (!after.includes(node)) send(node, `${device}leave`, { button }, target);
    send(target, `${device}over`, { button }, from);
    for (const node of after.toReversed())
      if (!before.includes(node)) send(node, `${device}enter`, { button }, from);
  }
}

/** @type {(path: TreeNode[]) => TreeNode | undefined} DEVIATION: with no layout, only ancestors can lie under an element. */
const hitTest = (path) => path.find((node) => isInPage(node) && takesPointer(node));

/** @type {(element: TreeNode) => TreeNode} A component shows its shadow tree, so that is what the pointer meets. */
function surfaceOf(element) {
  if (!element.shadow) return element;
  const text = childrenOf(element).find((child) => child.type === TEXT && child.data.trim());
  const controls = subtreeOf(element.shadow).filter((node) => node.type === ELEMENT && isFocusable(node));
  return (text && slotFor(text)) ?? (controls.length === 1 ? controls[0] : element);
}

/** @param {TreeNode} element */
function hover(element) {
  const target = hitTest(pathOf(surfaceOf(element)));
  if (!target) return;
  moveOver(target, -1);
  send(target, 'pointermove', { button: -1 });
  send(target, 'mousemove');
}

/**
 * @param {TreeNode | undefined} element Without one, it is whatever the pointer is over.
 * @param {number} count 2 for the second half of a double click.
 * @param {Hold} hold
 */
function click(element, count, hold) {
  const path = element ? pathOf(surfaceOf(element)) : hovered;
  const target = hitTest(path);
  if (!target) return;
  if (element && count === 1) hover(element);
  else moveOver(target, 0);

  const firedBefore = eventsFired();
  pointer.down = true;
  // Preventing `pointerdown` silences the mouse events, but not the click.
  const withMouse = send(target, 'pointerdown', { buttons: 1 });
  if (withMouse && (hovered.some(isDisabled) || send(target, 'mousedown', { buttons: 1, detail: count }))) {
    moveFocus(hovered.find(isFocusable) ?? null);
  }

  const release = () => {
    pointer.down = false;
    const under = pointer.captor?.connected ? pointer.captor : hitTest(path);
    if (!under) return void (pointer.captor = null);
    moveOver(under, 0);
    if (popovers.length) require('./popover.js').lightDismiss(under);
    send(under, 'pointerup');
    pointer.captor = null;
    if (hovered.some((node) => node.tag !== 'fieldset' && isDisabled(node))) return;
    if (withMouse) send(under, 'mouseup', { detail: count });
    if (!isInPage(target)) return;
    send(under, 'click', { detail: count });
    if (count === 2) send(under, 'dblclick', { detail: count });
  };
  // The release is a task of its own, which matters only if the program saw the press.
  if (!hold('mouse button is released', release, eventsFired() > firedBefore)) release();
}

module.exports = { click, hover };
