// The events of a real click, in Chromium's order: https://w3c.github.io/uievents/#events-mouseevent-event-order

/** @import { Hold, TreeNode } from './types.js' */
const { isDisabled, pointer } = require('./controls.js');
const { eventParentOf, eventsFired, fireAt } = require('./fire.js');
const { isFocusable, moveFocus } = require('./focus.js');
const { wrap } = require('./node.js');
const { isInPage } = require('./tree.js');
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
  if (type.startsWith('mouse')) return fireAt(node, type, { ...common, ...init, button: 0 }, 'MouseEvent');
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

/** @type {(element: TreeNode, hold: Hold) => void} */
function click(element, hold) {
  const path = pathOf(element);
  const target = hitTest(path);
  if (!target) return;
  moveOver(target, -1);
  send(target, 'pointermove', { button: -1 });
  send(target, 'mousemove');

  const firedBefore = eventsFired();
  pointer.down = true;
  // Preventing `pointerdown` silences the mouse events, but not the click.
  const withMouse = send(target, 'pointerdown', { buttons: 1 });
  if (withMouse && (hovered.some(isDisabled) || send(target, 'mousedown', { buttons: 1, detail: 1 }))) {
    moveFocus(hovered.find(isFocusable) ?? null);
  }

  const release = () => {
    pointer.down = false;
    const under = hitTest(path);
    if (!under) return;
    moveOver(under, 0);
    send(under, 'pointerup');
    if (hovered.some((node) => node.tag !== 'fieldset' && isDisabled(node))) return;
    if (withMouse) send(under, 'mouseup', { detail: 1 });
    if (isInPage(target)) send(under, 'click', { detail: 1 });
  };
  // The release is a task of its own, which matters only if the program saw the press.
  if (eventsFired() === firedBefore) release();
  else hold('mouse button is released', 0, release);
}

module.exports = { click };
