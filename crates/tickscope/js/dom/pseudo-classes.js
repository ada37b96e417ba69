// The pseudo-classes that depend on state: https://html.spec.whatwg.org/#pseudo-classes

/** @import { TreeNode } from './types.js' */
const { focus, modals, popovers } = require('./attention.js');
const {
  canBeDisabled,
  inputType,
  isCheckable,
  isDisabled,
  isEditable,
  isLink,
  isMutableField,
  isTextField,
  pointer,
} = require('./controls.js');
const { attributeOf, hasAttribute, lineageOf } = require('./tree.js');

/** @type {(element: TreeNode) => boolean} */
const isField = ({ tag }) => /^(input|select|textarea)$/.test(tag);
/** @type {(element: TreeNode) => boolean} */
const isWritable = (element) => isMutableField(element) || isEditable(element);
/** @type {(element: TreeNode, inner: TreeNode | null) => boolean} */
const holds = (element, inner) => lineageOf(inner, true).includes(element);

/** @type {(element: TreeNode) => boolean} */
function hasFocus(element) {
  return element === focus.element || (!!element.shadow && holds(element.shadow, focus.element));
}

/** @type {Record<string, (element: TreeNode, argument?: string) => boolean>} The rest, such as `:visited`, never match. */
const TESTS = {
  state: (element, name = '') => !!element.internals?.states.has(name),
  link: isLink,
  'any-link': isLink,
  hover: (element) => holds(element, pointer.over),
  active: (element) => pointer.down && holds(element, pointer.over),
  focus: hasFocus,
  'focus-visible': (element) => element === focus.element && (isTextField(element) || !pointer.usedLast),
  'focus-within': (element) => holds(element, focus.element),
  target: (element) => require('../web/address.js').address.hash === `#${attributeOf(element, 'id')}`,
  defined: (element) => (!element.tag.includes('-') && !element.is) || !!element.definition,
  open: (element) => /^(details|dialog)$/.test(element.tag) && hasAttribute(element, 'open'),
  modal: (element) => modals.includes(element),
  'popover-open': (element) => popovers.includes(element),
  disabled: isDisabled,
  enabled: (element) => canBeDisabled(element) && !isDisabled(element),
  checked: (element) =>
    element.tag === 'option'
      ? require('./select.js').isSelected(element)
      : isCheckable(element) && require('./checkable.js').isChecked(element),
  default: (element) => hasAttribute(element, element.tag === 'option' ? 'selected' : 'checked'),
  indeterminate(element) {
    if (element.tag === 'progress') return !hasAttribute(element, 'value');
    if (inputType(element) === 'radio') return !require('./checkable.js').checkedInGroup(element);
    return inputType(element) === 'checkbox' && !!element.indeterminate;
  },
  required: (element) => isField(element) && hasAttribute(element, 'required'),
  optional: (element) => (isField(element) || element.tag === 'button') && !TESTS.required(element),
  'read-write': isWritable,
  'read-only': (element) => !isWritable(element),
  'placeholder-shown': (element) =>
    isTextField(element) && hasAttribute(element, 'placeholder') && !require('./value.js').valueOf(element),
  valid: (element) => require('./constraints.js').isValid(element) === true,
  invalid: (element) => require('./constraints.js').isValid(element) === false,
};

/** @type {(element: TreeNode, pseudoClass: string, argument?: string) => boolean} */
const hasState = (element, pseudoClass, argument) => TESTS[pseudoClass]?.(element, argument) ?? false;

module.exports = { hasState };
