// https://html.spec.whatwg.org/#constraints

/** @import { TreeNode } from './types.js' */
const native = require('native:dom');
const { buttonType, inputType, isCheckable, isCustomControl, isDisabled } = require('./controls.js');
const { attributeOf, hasAttribute, subtreeOf } = require('./tree.js');
const { isDateType, numberAttribute, numberOf, shownTextOf, toNumber, valueOf } = require('./value.js');

/** @type {(control: TreeNode) => string} */
const textIn = (control) =>
  control.tag === 'select' ? require('./select.js').selectValue(control) : valueOf(control);
/** @type {(control: TreeNode) => number} */
const numberIn = (control) => (inputType(control) === 'number' ? toNumber(valueOf(control)) : NaN);
/** @type {(control: TreeNode, limit: string) => number} NaN if there is no such limit. */
const excessOver = (control, limit) =>
  inputType(control) === 'number' || isDateType(inputType(control))
    ? numberOf(control, valueOf(control)) - numberOf(control, attributeOf(control, limit))
    : NaN;
/** @type {(control: TreeNode) => number} Lengths count only for what the user typed. */
const typedLength = (control) => (control.edited && valueOf(control).length) || NaN;

/** @type {(control: TreeNode) => boolean} */
function isMissing(control) {
  if (!hasAttribute(control, 'required')) return false;
  return isCheckable(control) ? !require('./checkable.js').checkedInGroup(control) : !textIn(control);
}

/** @type {(control: TreeNode) => boolean} */
function isWrongType(control) {
  const [type, text] = [inputType(control), textIn(control)];
  if (!text) return false;
  if (type === 'url') return !native.resolveUrl(text, 'about:blank');
  const addresses = hasAttribute(control, 'multiple') ? text.split(/\s*,\s*/) : [text];
  return (
    type === 'email' &&
    !addresses.every((it) => /^[\w.!#$%&'*+/=?^`{|}~-]+@[a-z\d-]+(\.[a-z\d-]+)*$/i.test(it))
  );
}

/** @type {(control: TreeNode) => boolean} */
function breaksPattern(control) {
  const pattern = attributeOf(control, 'pattern');
  if (pattern === null || !textIn(control)) return false;
  try {
    return !new RegExp(`^(?:${pattern})$`, 'v').test(textIn(control));
  } catch {
    // A malformed pattern sets no constraint.
    return false;
  }
}

/** @type {(control: TreeNode) => boolean} */
function isOffStep(control) {
  const base = numberAttribute(control, 'min', numberAttribute(control, 'value', 0));
  const steps = (numberIn(control) - base) / numberAttribute(control, 'step', 1);
  return attributeOf(control, 'step') !== 'any' && Math.abs(steps - Math.round(steps)) > 1e-9;
}

/** @type {Record<string, [test: (control: TreeNode) => boolean, message: string]>} DEVIATION: the messages are our own. */
const FAULTS = {
  customError: [(it) => !!it.customError, ''],
  badInput: [
    (it) => inputType(it) === 'number' && !!shownTextOf(it) && !valueOf(it),
    'Please enter a number.',
  ],
  valueMissing: [isMissing, 'Please fill out this field.'],
  typeMismatch: [isWrongType, 'Please enter a valid address.'],
  patternMismatch: [breaksPattern, 'Please match the requested format.'],
  tooLong: [(it) => typedLength(it) > numberAttribute(it, 'maxlength', NaN), 'Please shorten this text.'],
  tooShort: [(it) => typedLength(it) < numberAttribute(it, 'minlength', NaN), 'Please lengthen this text.'],
  rangeUnderflow: [(it) => excessOver(it, 'min') < 0, 'The value is too low.'],
  rangeOverflow: [(it) => excessOver(it, 'max') > 0, 'The value is too high.'],
  stepMismatch: [isOffStep, 'Please enter a valid value.'],
};

/** @type {(control: TreeNode, name: string) => boolean} */
const hasFault = (control, name) =>
  isCustomControl(control) ? !!control.internals?.faults.includes(name) : FAULTS[name][0](control);
/** @type {(control: TreeNode) => [unknown, string] | undefined} */
const faultOf = (control) => FAULTS[Object.keys(FAULTS).find((name) => hasFault(control, name)) ?? ''];

/** @type {(element: TreeNode) => boolean} */
function willValidate(element) {
  const isControl =
    ['button', 'input', 'select', 'textarea'].includes(element.tag) || isCustomControl(element);
  if (!isControl || inputType(element) === 'hidden') return false;
  return (
    !isDisabled(element) && !hasAttribute(element, 'readonly') && ['', 'submit'].includes(buttonType(element))
  );
}

/** @type {(element: TreeNode) => boolean} */
const isInvalid = (element) => willValidate(element) && !!faultOf(element);

/** @type {(element: TreeNode) => boolean | undefined} Undefined for what is neither `:valid` nor `:invalid`. */
function isValid(element) {
  if (element.tag === 'form' || element.tag === 'fieldset') return !subtreeOf(element).some(isInvalid);
  return willValidate(element) ? !faultOf(element) : undefined;
}

module.exports = { FAULTS, hasFault, faultOf, willValidate, isInvalid, isValid };
