// Checkboxes and radio buttons.

/** @import { TreeNode } from './types.js' */
const { formOf, inputType } = require('./controls.js');
const { noteState } = require('./control-state.js');
const { fireInputAndChange } = require('./fire.js');
const { attributeOf, hasAttribute, rootOf, subtreeOf } = require('./tree.js');

/** @type {(input: TreeNode) => TreeNode[]} https://html.spec.whatwg.org/#radio-button-group */
function groupOf(input) {
  const name = attributeOf(input, 'name');
  if (!name || inputType(input) !== 'radio') return [input];
  const form = formOf(input);
  return subtreeOf(rootOf(input)).filter(
    (it) => inputType(it) === 'radio' && attributeOf(it, 'name') === name && formOf(it) === form,
  );
}

/** @type {(input: TreeNode) => boolean} */
const claimsChecked = (input) => input.checked ?? hasAttribute(input, 'checked');
/** @type {(input: TreeNode) => TreeNode | undefined} Of several that claim to be checked, the last is. */
const checkedInGroup = (input) => groupOf(input).findLast(claimsChecked);
/** @type {(input: TreeNode) => boolean} */
const isChecked = (input) => claimsChecked(input) && checkedInGroup(input) === input;

/** @type {(input: TreeNode, checked: boolean) => void} */
function setChecked(input, checked) {
  for (const member of checked ? groupOf(input) : [input]) {
    const [was, is] = [claimsChecked(member), checked && member === input];
    if (was || member === input) member.checked = is;
    noteState(member, 'checked', `${was}`, `${is}`);
  }
}

/** @type {(input: TreeNode) => import('../web/route.js').Activation} */
function activationOf(input) {
  const isRadio = inputType(input) === 'radio';
  const { indeterminate } = input;
  const previous = checkedInGroup(input);
  return {
    before() {
      input.indeterminate = false;
      setChecked(input, isRadio || !previous);
    },
    canceled() {
      input.indeterminate = indeterminate;
      setChecked(previous ?? input, !!previous);
    },
    run() {
      if (input.connected && !(isRadio && previous === input)) fireInputAndChange(input);
    },
  };
}

module.exports = { isChecked, setChecked, checkedInGroup, activationOf };
