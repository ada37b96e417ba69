// What kind of control an element is, and what it belongs to.

/** @import { TreeNode } from './types.js' */
const { elementById } = require('./ids.js');
const { attributeOf, childrenOf, hasAttribute, lineageOf, rootOf, subtreeOf } = require('./tree.js');

const INPUT_TYPES =
  `button checkbox color date datetime-local email file hidden image month number password radio range
  reset search submit tel text time url week`.split(/\s+/);
const TEXT_TYPES = ['email', 'number', 'password', 'search', 'tel', 'text', 'url'];
const DISABLEABLE = ['button', 'fieldset', 'input', 'optgroup', 'option', 'select', 'textarea'];
const LISTED = ['button', 'fieldset', 'input', 'output', 'select', 'textarea'];
const LABELABLE = ['button', 'input', 'meter', 'output', 'progress', 'select', 'textarea'];

const pointer = {
  /** @type {TreeNode | null} */
  over: null,
  down: false,
  /** @type {TreeNode | null} It has captured the pointer. */
  captor: null,
  /** It was used more recently than the keyboard. */
  usedLast: false,
};

/** @type {(element: TreeNode) => string} Empty for anything but an `input`. */
function inputType(element) {
  if (element.tag !== 'input') return '';
  const type = attributeOf(element, 'type')?.toLowerCase() ?? '';
  return INPUT_TYPES.includes(type) ? type : 'text';
}

/** @type {(element: TreeNode) => string} `submit`, `reset` or `button`; empty if it is no button. */
function buttonType(element) {
  const type = attributeOf(element, 'type')?.toLowerCase() ?? '';
  if (element.tag !== 'button' && element.tag !== 'input') return '';
  if (type === 'reset' || type === 'button') return type;
  return element.tag === 'button' || type === 'submit' || type === 'image' ? 'submit' : '';
}

/** @type {(element: TreeNode) => boolean} */
const isCheckable = (element) => ['checkbox', 'radio'].includes(inputType(element));
/** @type {(element: TreeNode) => boolean} */
const isTextField = (element) => element.tag === 'textarea' || TEXT_TYPES.includes(inputType(element));
/** @type {(element: TreeNode) => boolean} */
const isMutableField = (element) =>
  isTextField(element) && !hasAttribute(element, 'readonly') && !isDisabled(element);
/** @type {(element: TreeNode) => boolean} */
const isLink = (element) => (element.name === 'a' || element.tag === 'area') && hasAttribute(element, 'href');

/** @type {(element: TreeNode) => boolean} */
const isCustomControl = (element) => !!element.definition?.formAssociated;
/** @type {(element: TreeNode) => boolean} */
const isListed = (element) => LISTED.includes(element.tag) || isCustomControl(element);
/** @type {(element: TreeNode) => boolean} */
const canBeDisabled = (element) => DISABLEABLE.includes(element.tag) || isCustomControl(element);

/**
 * https://html.spec.whatwg.org/#concept-element-disabled
 * @type {(element: TreeNode) => boolean}
 */
function isDisabled(element) {
  if (!canBeDisabled(element)) return false;
  if (hasAttribute(element, 'disabled')) return true;
  const group = element.tag === 'option' ? 'optgroup' : 'fieldset';
  return lineageOf(element).some((child) => {
    const { parent } = child;
    if (parent?.tag !== group || !hasAttribute(parent, 'disabled')) return false;
    return child !== childrenOf(parent).find((it) => it.tag === 'legend');
  });
}

/** @type {(element: TreeNode) => boolean} */
function isEditable(element) {
  const host = lineageOf(element).find((node) => hasAttribute(node, 'contenteditable'));
  return !!host && attributeOf(host, 'contenteditable') !== 'false';
}

/** @type {(control: TreeNode) => TreeNode | undefined} */
function formOf(control) {
  const id = attributeOf(control, 'form');
  const candidates = id === null ? lineageOf(control) : [elementById(rootOf(control), id)];
  return candidates.find((it) => it?.tag === 'form');
}

/** @type {(label: TreeNode) => TreeNode | undefined} */
function labeledControlOf(label) {
  const id = attributeOf(label, 'for');
  const candidates = id === null ? subtreeOf(label) : [elementById(rootOf(label), id)];
  return candidates.find(
    (it) => it && (LABELABLE.includes(it.tag) || isCustomControl(it)) && inputType(it) !== 'hidden',
  );
}

/** @type {(control: TreeNode) => TreeNode[]} */
const labelsOf = (control) =>
  subtreeOf(rootOf(control)).filter((it) => it.tag === 'label' && labeledControlOf(it) === control);

module.exports = {
  isCustomControl,
  canBeDisabled,
  labelsOf,
  isListed,
  pointer,
  inputType,
  buttonType,
  isCheckable,
  isTextField,
  isMutableField,
  isLink,
  isDisabled,
  isEditable,
  formOf,
  labeledControlOf,
};
