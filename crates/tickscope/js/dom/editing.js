// What keys do to the text of a field or an editable element, and to a `select`.

/** @import { TreeNode } from './types.js' */
const { inputType, isEditable, isMutableField, isTextField } = require('./controls.js');
const { fireAt } = require('./fire.js');
const { commitEdits, focusedElement } = require('./focus.js');
const tree = require('./tree.js');
const { editValue, selectionOf, shownTextOf } = require('./value.js');

const TRAVELS = { bubbles: true, composed: true };

/** @type {(target: TreeNode, how: string, data: string | null) => boolean} */
const mayEdit = (target, how, data) =>
  (isTextField(target) || isEditable(target)) &&
  fireAt(target, 'beforeinput', { ...TRAVELS, cancelable: true, inputType: how, data }, 'InputEvent');

/**
 * Puts `text` in place of the selection, or else of `reach` characters after the caret; before it, if negative.
 * @type {(target: TreeNode, how: string, text: string, reach?: number) => void}
 */
function replace(target, how, text, reach = 0) {
  if (target !== focusedElement()) return;
  const changed = isTextField(target)
    ? replaceInField(target, text, reach)
    : replaceAtEnd(target, text, reach);
  if (changed)
    fireAt(
      target,
      'input',
      { ...TRAVELS, inputType: how, data: how === 'insertText' ? text : null },
      'InputEvent',
    );
}

/** @type {(field: TreeNode, text: string, reach: number) => boolean} */
function replaceInField(field, text, reach) {
  const old = shownTextOf(field);
  let [start, end] = selectionOf(field);
  if (start === end && reach < 0) start -= Array.from(old.slice(0, start)).pop()?.length ?? 0;
  if (start === end && reach > 0) end += Array.from(old.slice(end))[0]?.length ?? 0;
  if (!isMutableField(field) || (!text && start === end)) return false;
  const room = parseInt(tree.attributeOf(field, 'maxlength') ?? '', 10) - (old.length - (end - start));
  if (text && text.length > room) {
    text = text.slice(0, Math.max(0, room)).replace(/\p{Surrogate}$/u, '');
    if (!text) return false;
  }
  const value = old.slice(0, start) + text + old.slice(end);
  if (inputType(field) === 'number' && /[^\d.e+-]/i.test(text)) return false;
  editValue(field, value, start + text.length);
  return true;
}

/** @type {(host: TreeNode, text: string, reach: number) => boolean} DEVIATION: the caret is at the end, unless all is selected. */
function replaceAtEnd(host, text, reach) {
  if (host.selection) {
    host.selection = undefined;
    tree.setText(host, text);
    return true;
  }
  const last = tree.subtreeOf(host).findLast((node) => node.type === tree.TEXT && node.data);
  if (reach > 0 || (reach < 0 && !last)) return false;
  if (last) tree.setData(last, reach ? [...last.data].slice(0, -1).join('') : last.data + text);
  else tree.splice(host, tree.createText(host.document, text), null);
  return true;
}

/** @type {(target: TreeNode, text: string) => void} */
function insertText(target, text) {
  if (target.tag === 'select') return require('./select.js').chooseByKey(target, text);
  if (!mayEdit(target, 'insertText', text)) return;
  if (fireAt(target, 'textInput', { ...TRAVELS, cancelable: true, data: text }, 'TextEvent'))
    replace(target, 'insertText', text);
}

/** @type {(target: TreeNode, key: string) => boolean} False if a listener prevented it. */
function edit(target, key) {
  if (target.tag === 'select') {
    require('./select.js').chooseByKey(target, key);
  } else if (key === 'Backspace' || key === 'Delete') {
    const [how, reach] = key === 'Delete' ? ['deleteContentForward', 1] : ['deleteContentBackward', -1];
    if (mayEdit(target, how, null)) replace(target, how, '', reach);
  } else if (key === 'Enter' && (isTextField(target) || isEditable(target))) {
    const how = isTextField(target) ? 'insertLineBreak' : 'insertParagraph';
    if (!mayEdit(target, how, null)) return false;
    if (target.tag === 'input') commitEdits(target);
    else replace(target, how, '\n');
  } else if (isTextField(target)) {
    moveCaret(target, key);
  } else if (isEditable(target) && /^(SelectAll|Home|End|Arrow)/.test(key)) {
    target.selection = key === 'SelectAll' ? [0, Infinity] : undefined;
  }
  return true;
}

/** @type {(field: TreeNode, key: string) => void} */
function moveCaret(field, key) {
  const [start, end] = selectionOf(field);
  const { length } = shownTextOf(field);
  /** @type {Record<string, number | undefined>} */
  const carets = {
    Home: 0,
    End: length,
    ArrowLeft: start < end ? start : Math.max(0, start - 1),
    ArrowRight: start < end ? end : end + 1,
  };
  const caret = carets[key];
  if (caret !== undefined) field.selection = [caret, caret];
  if (key === 'SelectAll') field.selection = [0, length];
}

module.exports = { insertText, edit };
