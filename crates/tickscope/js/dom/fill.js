// A scenario's `fill`, with the events that Playwright's has.

/** @import { Hold, TreeNode } from './types.js' */
const { isTextField } = require('./controls.js');
const { edit, insertText } = require('./editing.js');
const { fireAt } = require('./fire.js');
const { setValue } = require('./value.js');

/** @type {(field: TreeNode, text: string, hold: Hold) => void} */
function fill(field, text, hold) {
  // A date, a colour or a slider has no text to select.
  if (field.tag === 'input' && !isTextField(field)) {
    setValue(field, text.trim());
    fireAt(field, 'input', { bubbles: true, composed: true });
    fireAt(field, 'change', { bubbles: true });
    return;
  }
  edit(field, 'SelectAll');
  if (text) insertText(field, text);
  else require('./keyboard.js').press('Delete', hold);
}

module.exports = { fill };
