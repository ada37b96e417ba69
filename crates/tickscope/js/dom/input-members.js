// The members that only an `input` has: https://html.spec.whatwg.org/#common-input-element-apis

/** @import { TreeNode } from './types.js' */
const { domException } = require('../web/idl.js');
const { inputType } = require('./controls.js');
const { elementById } = require('./ids.js');
const { DATE_TYPES } = require('./input-dates.js');
const { nodeOf, wrap } = require('./node.js');
const { attributeOf, rootOf } = require('./tree.js');
const { numberAttribute, numberOf, setValue, valueOf } = require('./value.js');

/** @type {(input: TreeNode) => boolean} */
const isNumeric = (input) =>
  ['number', 'range'].includes(inputType(input)) || DATE_TYPES.has(inputType(input));
/** @type {(input: TreeNode) => boolean} */
const hasDate = (input) => DATE_TYPES.has(inputType(input)) && inputType(input) !== 'datetime-local';

/** @param {boolean} applies */
function checkApplies(applies) {
  if (!applies) throw domException('InvalidStateError', 'This input element does not support that.');
}

/** @type {(input: TreeNode, number: number) => void} */
function setNumber(input, number) {
  const write = DATE_TYPES.get(inputType(input))?.write ?? String;
  setValue(input, Number.isNaN(number) ? '' : write(number));
}

/** @type {(input: TreeNode, count: number) => void} https://html.spec.whatwg.org/#dom-input-stepup */
function step(input, count) {
  checkApplies(isNumeric(input) && attributeOf(input, 'step') !== 'any');
  const unit = DATE_TYPES.get(inputType(input))?.unit ?? 1;
  const size = numberAttribute(input, 'step', unit === 1000 ? 60 : 1) * unit;
  const [min, max, initial] = ['min', 'max', 'value'].map((it) => numberOf(input, attributeOf(input, it)));
  const base = Number.isNaN(min) ? initial || 0 : min;
  const stepsTo = (/** @type {number} */ number) => +((number - base) / size).toFixed(9);
  const present = stepsTo(numberOf(input, valueOf(input)) || 0);
  // A value between two steps goes to the nearer in that direction.
  let steps = count > 0 ? Math.floor(present) + count : Math.ceil(present) + count;
  if (steps < stepsTo(min)) steps = 0;
  if (steps > stepsTo(max)) steps = Math.floor(stepsTo(max));
  if ((steps - present) * count >= 0) setNumber(input, +(base + steps * size).toPrecision(15));
}

class Input {
  get checked() {
    return require('./checkable.js').isChecked(nodeOf(this));
  }
  set checked(value) {
    require('./checkable.js').setChecked(nodeOf(this), !!value);
  }
  get indeterminate() {
    return !!nodeOf(this).indeterminate;
  }
  set indeterminate(value) {
    nodeOf(this).indeterminate = !!value;
  }

  get files() {
    const input = nodeOf(this);
    return inputType(input) === 'file'
      ? (input.files ??= require('./data-transfer.js').fileListOf(() => []))
      : null;
  }
  set files(files) {
    if (files === null) return;
    if (!(files instanceof require('./data-transfer.js').FileList))
      throw new TypeError("The value is not of type 'FileList'.");
    nodeOf(this).files = files;
  }
  get list() {
    const list = elementById(rootOf(nodeOf(this)), attributeOf(nodeOf(this), 'list') ?? '');
    return list?.tag === 'datalist' ? wrap(list) : null;
  }

  get valueAsNumber() {
    return isNumeric(nodeOf(this)) ? numberOf(nodeOf(this), valueOf(nodeOf(this))) : NaN;
  }
  set valueAsNumber(value) {
    checkApplies(isNumeric(nodeOf(this)));
    setNumber(nodeOf(this), +value);
  }
  get valueAsDate() {
    const input = nodeOf(this);
    const number = hasDate(input) ? numberOf(input, valueOf(input)) : NaN;
    return Number.isNaN(number)
      ? null
      : new Date(inputType(input) === 'month' ? Date.UTC(1970, number) : number);
  }
  set valueAsDate(date) {
    const input = nodeOf(this);
    checkApplies(hasDate(input));
    const months = date && (date.getUTCFullYear() - 1970) * 12 + date.getUTCMonth();
    setNumber(input, (inputType(input) === 'month' ? months : date?.getTime()) ?? NaN);
  }

  stepUp(count = 1) {
    step(nodeOf(this), count | 0);
  }
  stepDown(count = 1) {
    step(nodeOf(this), -(count | 0));
  }
}

module.exports = { Input };
