// The value of an `input` or `textarea`: https://html.spec.whatwg.org/#dom-input-value

/** @import { TreeNode } from './types.js' */
const { buttonType, inputType, isCheckable } = require('./controls.js');
const { noteState } = require('./control-state.js');
const { nodeOf } = require('./node.js');
const { attributeOf, setAttribute, textOf } = require('./tree.js');

/** @type {(text: string | null) => number} NaN unless it is HTML's "valid floating-point number". */
const toNumber = (text) => (text && /^-?(\d+|\d*\.\d+)(e[+-]?\d+)?$/i.test(text) ? +text : NaN);

const dateTypes = () => require('./input-dates.js').DATE_TYPES;
/** @type {(type: string) => boolean} */
const isDateType = (type) => /^(date|month|time|week)/.test(type);

/** @type {(control: TreeNode, text: string | null) => number} A value as that type of control reads it, or NaN. */
function numberOf(control, text) {
  const type = inputType(control);
  return isDateType(type)
    ? (dateTypes()
        .get(type)
        ?.read(text ?? '') ?? NaN)
    : toNumber(text);
}

/** @type {(control: TreeNode, name: string, fallback: number) => number} */
function numberAttribute(control, name, fallback) {
  const number = toNumber(attributeOf(control, name));
  return Number.isNaN(number) ? fallback : number;
}

/** @type {(control: TreeNode) => boolean} */
const mirrorsAttribute = (control) =>
  isCheckable(control) || !!buttonType(control) || inputType(control) === 'hidden';

/** @type {(range: TreeNode, number: number) => number} */
function snapToRange(range, number) {
  const [min, step] = [numberAttribute(range, 'min', 0), numberAttribute(range, 'step', 1)];
  const max = Math.max(min, numberAttribute(range, 'max', 100));
  const clamped = Math.min(max, Math.max(min, Number.isNaN(number) ? (min + max) / 2 : number));
  if (step <= 0 || attributeOf(range, 'step') === 'any') return clamped;
  const snapped = +(min + Math.round((clamped - min) / step) * step).toPrecision(15);
  return snapped > max ? snapped - step : snapped;
}

/**
 * https://html.spec.whatwg.org/#value-sanitization-algorithm
 * @type {(control: TreeNode, text: string) => string}
 */
function sanitize(control, text) {
  const type = inputType(control);
  if (!type) return text.replace(/\r\n?/g, '\n');
  if (type === 'number') return Number.isNaN(toNumber(text)) ? '' : text;
  if (type === 'range') return `${snapToRange(control, toNumber(text))}`;
  if (type === 'color') return /^#[\da-f]{6}$/i.test(text) ? text.toLowerCase() : '#000000';
  if (isDateType(type)) {
    const number = numberOf(control, text);
    if (Number.isNaN(number)) return '';
    return type === 'datetime-local' ? (dateTypes().get(type)?.write(number) ?? '') : text;
  }
  const line = text.replaceAll('\n', '').replaceAll('\r', '');
  return type === 'email' || type === 'url' ? line.trim() : line;
}

/** @type {(control: TreeNode) => string} */
const defaultValueOf = (control) =>
  control.tag === 'textarea' ? textOf(control) : (attributeOf(control, 'value') ?? '');
/** @type {(field: TreeNode) => string} What the user sees, which may be no valid value yet: `1e` in a number field. */
const shownTextOf = (field) => field.value ?? sanitize(field, defaultValueOf(field));

/** @type {(control: TreeNode) => string} */
function valueOf(control) {
  if (mirrorsAttribute(control)) return attributeOf(control, 'value') ?? (isCheckable(control) ? 'on' : '');
  if (inputType(control) === 'file')
    return control.files?.length ? `C:\\fakepath\\${control.files[0].name}` : '';
  return sanitize(control, shownTextOf(control));
}

/** @type {(field: TreeNode) => [start: number, end: number]} */
function selectionOf(field) {
  const { length } = shownTextOf(field);
  const [start, end] = field.selection ?? [0, 0];
  return [Math.min(start, end, length), Math.min(end, length)];
}

/** @type {(field: TreeNode, value: string, caret: number) => void} */
function store(field, value, caret) {
  const old = shownTextOf(field);
  field.value = value;
  if (value !== old) field.selection = [caret, caret];
  noteState(field, 'value', old, value);
}

/** @type {(field: TreeNode, value: string, caret: number) => void} The user's change. */
function editValue(field, value, caret) {
  field.committed ??= shownTextOf(field);
  field.edited = true;
  store(field, value, caret);
}

/** @type {(control: TreeNode, text: string) => void} A script's change. */
function setValue(control, text) {
  if (mirrorsAttribute(control)) return setAttribute(control, 'value', text);
  if (inputType(control) === 'file') return void (control.files = undefined);
  const value = sanitize(control, text);
  control.edited = false;
  store(control, value, value.length);
}

class Value {
  get value() {
    return valueOf(nodeOf(this));
  }
  set value(value) {
    setValue(nodeOf(this), value === null ? '' : `${value}`);
  }
}

module.exports = {
  Value,
  valueOf,
  defaultValueOf,
  shownTextOf,
  selectionOf,
  setValue,
  editValue,
  toNumber,
  numberOf,
  isDateType,
  numberAttribute,
};
