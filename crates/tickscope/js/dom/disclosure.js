// `details` and `dialog`: the elements that open and close.

/** @import { TreeNode } from './types.js' */
const loop = require('native:loop');
const { dom } = require('../hosts/profile.js');
const { domException } = require('../web/idl.js');
const { modals } = require('./attention.js');
const { fireAt } = require('./fire.js');
const { focusedElement, isFocusable, moveFocus } = require('./focus.js');
const { nodeOf } = require('./node.js');
const { hasAttribute, isInPage, setAttribute, subtreeOf } = require('./tree.js');

/** @type {Map<TreeNode, { task: loop.TaskId, oldState: string }>} */
const toggles = new Map();
/** @type {Map<TreeNode, TreeNode | null>} What had the focus before each open dialog. */
const openers = new Map();

/** @type {(open: boolean) => { oldState: string, newState: string }} */
const changeTo = (open) =>
  open ? { oldState: 'closed', newState: 'open' } : { oldState: 'open', newState: 'closed' };

/**
 * https://html.spec.whatwg.org/#queue-a-details-toggle-event-task
 * @param {TreeNode} element Several changes in a row make one event.
 */
function queueToggle(element) {
  const earlier = toggles.get(element);
  if (earlier) loop.cancelTask(earlier.task);
  const change = changeTo(hasAttribute(element, 'open'));
  const { oldState } = earlier ?? change;
  const task = loop.queueTask({ source: 'dom-manipulation', label: 'toggle event' }, () => {
    toggles.delete(element);
    fireAt(element, 'toggle', { ...change, oldState }, 'ToggleEvent');
  });
  toggles.set(element, { task, oldState });
}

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
  if (!fireAt(dialog, 'beforetoggle', { cancelable: true, ...changeTo(true) }, 'ToggleEvent')) return;
  setAttribute(dialog, 'open', '');
  queueToggle(dialog);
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
  fireAt(dialog, 'beforetoggle', changeTo(false), 'ToggleEvent');
  setAttribute(dialog, 'open', null);
  queueToggle(dialog);
  if (modals.includes(dialog)) modals.splice(modals.indexOf(dialog), 1);
  dialog.value = result ?? dialog.value;
  const opener = openers.get(dialog);
  openers.delete(dialog);
  if (opener && isFocusable(opener)) moveFocus(opener);
  const announce = () => void fireAt(dialog, 'close');
  if (dom?.closesDialogInFrame) loop.inNextFrame('events', announce);
  else loop.queueTask({ source: 'dom-manipulation', label: 'close event' }, announce);
}

function cancelTopModal() {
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
  close(result) {
    closeDialog(nodeOf(this), result === undefined ? null : `${result}`);
  }
}

module.exports = { Dialog, queueToggle, closeDialog, cancelTopModal };
