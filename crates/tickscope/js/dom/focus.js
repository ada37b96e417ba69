// https://html.spec.whatwg.org/#focus

/** @import { TreeNode } from './types.js' */
const loop = require('native:loop');
const { dom } = require('../hosts/profile.js');
const { focus } = require('./attention.js');
const { inputType, isDisabled, isEditable, isLink, labeledControlOf } = require('./controls.js');
const { fireAt, isHeard } = require('./fire.js');
const { nodeOf, wrap } = require('./node.js');
const tree = require('./tree.js');
const { obstacleTo } = require('./visibility.js');

const FOCUSABLE = ['button', 'iframe', 'input', 'select', 'summary', 'textarea'];

let fixupQueued = false;
let autofocusDone = false;

const focusedElement = () => focus.element;

/** @type {(element: TreeNode) => boolean} */
const isFocusableByKind = (element) =>
  FOCUSABLE.includes(element.tag) ||
  isLink(element) ||
  (tree.hasAttribute(element, 'contenteditable') && isEditable(element));

/** @type {(element: TreeNode) => number} */
function tabIndexOf(element) {
  const given = parseInt(tree.attributeOf(element, 'tabindex') ?? '', 10);
  return Number.isNaN(given) ? (isFocusableByKind(element) ? 0 : -1) : given;
}

/** @type {(element: TreeNode) => boolean} */
function isFocusable(element) {
  if (!isFocusableByKind(element) && !tree.hasAttribute(element, 'tabindex') && element.tag !== 'dialog')
    return false;
  return inputType(element) !== 'hidden' && !isDisabled(element) && !obstacleTo(element);
}

/** @type {(element: TreeNode, type: string, other: TreeNode | null) => void} */
function send(element, type, other) {
  if (!isHeard(element, type)) return;
  const bubbles = type === 'focusin' || type === 'focusout';
  fireAt(
    element,
    type,
    { bubbles, composed: true, view: globalThis, relatedTarget: wrap(other) },
    'FocusEvent',
  );
}

/** @param {TreeNode} field Fires `change` if the user has altered its value. */
function commitEdits(field) {
  const { committed } = field;
  field.committed = undefined;
  if (committed !== undefined && committed !== field.value) fireAt(field, 'change', { bubbles: true });
}

/**
 * https://html.spec.whatwg.org/#focus-update-steps
 * @param {TreeNode | null} element A listener that moves the focus elsewhere has the last word.
 */
function moveFocus(element) {
  const old = focus.element;
  if (old === element) return;
  focus.element = null;
  if (old) {
    commitEdits(old);
    send(old, 'blur', element);
    send(old, 'focusout', focus.element ? null : element);
  }
  if (focus.element || !element || !tree.isInPage(element)) return;
  focus.element = element;
  autofocusDone = true;
  // Measured by `scheduling/frame-after-focus.js`.
  loop.hurryFrame();
  send(element, 'focus', old);
  if (focus.element === element) send(element, 'focusin', old);
}

/** An element that is disabled or hidden keeps the focus until the next frame. */
function queueFixup() {
  if (fixupQueued || !focus.element) return;
  fixupQueued = true;
  loop.inNextFrame('style', () => {
    fixupQueued = false;
    if (focus.element && !isFocusable(focus.element)) moveFocus(null);
  });
}

tree.watchers.push({
  attribute(element) {
    if (focus.element && tree.lineageOf(focus.element, true).includes(element)) queueFixup();
  },
  removing(nodes) {
    const blurs =
      !!focus.element &&
      !!dom?.blursOnRemoval &&
      tree.lineageOf(focus.element, true).some((node) => nodes.includes(node));
    if (blurs) moveFocus(null);
    return blurs;
  },
  disconnected(element) {
    if (element === focus.element) focus.element = null;
  },
});

/**
 * https://html.spec.whatwg.org/#flush-autofocus-candidates
 * @param {TreeNode} element
 */
function queueAutofocus(element) {
  loop.inNextFrame('autofocus', () => {
    if (!autofocusDone && isFocusable(element)) moveFocus(element);
  });
}

/** @type {(element: TreeNode) => TreeNode | undefined} https://html.spec.whatwg.org/#focus-delegate */
function delegateOf(element) {
  if (!element.shadow?.delegatesFocus) return element;
  if (tree.lineageOf(focus.element, true).includes(element)) return undefined;
  const inside = tree.subtreeOf(element.shadow, true).filter(isFocusable);
  return inside.find((it) => tree.hasAttribute(it, 'autofocus')) ?? inside[0];
}

class Focusable {
  focus() {
    const element = nodeOf(this);
    const target = element.tag === 'label' ? labeledControlOf(element) : delegateOf(element);
    if (target && isFocusable(target)) moveFocus(target);
  }
  blur() {
    const element = nodeOf(this);
    if (element === focus.element || tree.lineageOf(focus.element, true).some((it) => it === element.shadow))
      moveFocus(null);
  }

  get tabIndex() {
    return tabIndexOf(nodeOf(this));
  }
  set tabIndex(value) {
    tree.setAttribute(nodeOf(this), 'tabindex', `${value | 0}`);
  }
  get contentEditable() {
    return (tree.attributeOf(nodeOf(this), 'contenteditable') ?? 'inherit') || 'true';
  }
  set contentEditable(value) {
    tree.setAttribute(nodeOf(this), 'contenteditable', value === 'inherit' ? null : `${value}`);
  }
  get isContentEditable() {
    return isEditable(nodeOf(this));
  }
}

class FocusScope {
  get activeElement() {
    const scope = nodeOf(this);
    for (let element = focus.element; element; element = tree.rootOf(element).host ?? null) {
      if (tree.rootOf(element) === scope) return wrap(element);
    }
    return scope.host ? null : wrap(scope).body;
  }
}

module.exports = {
  Focusable,
  FocusScope,
  focusedElement,
  isFocusable,
  tabIndexOf,
  moveFocus,
  commitEdits,
  queueAutofocus,
};
