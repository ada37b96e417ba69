// https://html.spec.whatwg.org/#the-dialog-element

/** @import { TreeNode } from './types.js' */
const loop = require('native:loop');
const { dom } = require('../hosts/profile.js');
const { domException } = require('../web/idl.js');
const { modals, popovers } = require('./attention.js');
const { fireAt } = require('./fire.js');
const { focusedElement, isFocusable, moveFocus } = require('./focus.js');
const { nodeOf } = require('./node.js');
const { announceToggle, queueToggle } = require('./toggle.js');
const { hasAttribute, isInPage, setAttribute, subtreeOf } = require('./tree.js');

/** @type {Map<TreeNode, TreeNode | null>} What had the focus before each open dialog. */
const openers = new Map();

/** @type {(dialog: TreeNode, modal: boolean) => void} */
function showDialog(dialog, modal) {
  if (hasAttribute(dialog, 'open')) {
    if (modals.includes(dialog) === modal) return;
    throw domException(
      'InvalidStateError',
      `The dialog is already open as a ${modal ? 'non-modal' : 'modal'} dialog.`,
    );
  }
  if (modal && !dialog.connected)
    throw domException('InvalidStateError', 'The element is not in a Document.');
  if (!announceToggle(dialog, true)) return;
  setAttribute(dialog, 'open', '');
  queueToggle(dialog, true);
  if (popovers.length) require('./popover.js').hideUnrelatedTo(dialog);
  if (modal) modals.push(dialog);
  openers.set(dialog, focusedElement());
  const inside = subtreeOf(dialog, true).slice(1).filter(isFocusable);
  moveFocus(inside.find((it) => hasAttribute(it, 'autofocus')) ?? inside[0] ?? dialog);
}

/**
 * https://html.spec.whatwg.org/#close-the-dialog
 * @type {(dialog: TreeNode, result?: string | null) => void}
 */
function closeDialog(dialog, result) {
  if (!hasAttribute(dialog, 'open')) return;
  announceToggle(dialog, false);
  setAttribute(dialog, 'open', null);
  queueToggle(dialog, false);
  if (modals.includes(dialog)) modals.splice(modals.indexOf(dialog), 1);
  dialog.value = result ?? dialog.value;
  const opener = openers.get(dialog);
  openers.delete(dialog);
  if (opener && isFocusable(opener)) moveFocus(opener);
  const announce = () => void fireAt(dialog, 'close');
  if (dom?.closesDialogInFrame) loop.inNextFrame('events', announce);
  else loop.queueTask({ source: 'dom-manipulation', label: 'close event' }, announce);
}

/** What Escape does: https://html.spec.whatwg.org/#close-requests */
function cancelTopModal() {
  if (popovers.length && require('./popover.js').hideTopmost()) return;
  const dialog = modals.findLast(isInPage);
  if (dialog && fireAt(dialog, 'cancel', { cancelable: true })) closeDialog(dialog);
}

class Dialog {
  get returnValue() {
    return nodeOf(this).value ?? '';
  }
  set returnValue(value) {
    nodeOf(this).value = `${value}`;
  }
  show() {
    showDialog(nodeOf(this), false);
  }
  showModal() {
    showDialog(nodeOf(this), true);
  }
  /** @param {unknown} [result] */
  requestClose(result) {
    const dialog = nodeOf(this);
    if (!hasAttribute(dialog, 'open') || !fireAt(dialog, 'cancel', { cancelable: true })) return;
    closeDialog(dialog, result === undefined ? null : `${result}`);
  }
  /** @param {unknown} [result] */
  close(result) {
    closeDialog(nodeOf(this), result === undefined ? null : `${result}`);
  }
}

module.exports = { Dialog, closeDialog, cancelTopModal };
