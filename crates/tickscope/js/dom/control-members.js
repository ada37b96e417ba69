// The members of form controls, apart from `value`, validation and those of `select`.

/** @import { TreeNode } from './types.js' */
const {
  buttonType,
  formOf,
  inputType,
  isListed,
  isTextField,
  labeledControlOf,
  labelsOf,
} = require('./controls.js');
const { nodeOf, partOf, wrap } = require('./node.js');
const { setAttribute, setText, subtreeOf, textOf } = require('./tree.js');
const {
  defaultValueOf,
  numberAttribute,
  selectionOf,
  setValue,
  shownTextOf,
  toNumber,
  valueOf,
} = require('./value.js');

class Control {
  get form() {
    return wrap(formOf(nodeOf(this)));
  }
  get labels() {
    return require('./collections.js').staticNodeList(labelsOf(nodeOf(this)));
  }
}

/** @type {(control: TreeNode) => boolean} */
const hasSelection = (control) => isTextField(control) && !['email', 'number'].includes(inputType(control));

class TextControl {
  get type() {
    return inputType(nodeOf(this)) || 'textarea';
  }
  set type(value) {
    if (nodeOf(this).tag === 'input') setAttribute(nodeOf(this), 'type', `${value}`);
  }
  get defaultValue() {
    return defaultValueOf(nodeOf(this));
  }
  set defaultValue(value) {
    if (nodeOf(this).tag === 'input') setAttribute(nodeOf(this), 'value', `${value}`);
    else setText(nodeOf(this), `${value}`);
  }

  /** @returns {number | null} */
  get selectionStart() {
    return hasSelection(nodeOf(this)) ? selectionOf(nodeOf(this))[0] : null;
  }
  set selectionStart(start) {
    nodeOf(this).selection = [Number(start) >>> 0, Math.max(Number(start), selectionOf(nodeOf(this))[1])];
  }
  /** @returns {number | null} */
  get selectionEnd() {
    return hasSelection(nodeOf(this)) ? selectionOf(nodeOf(this))[1] : null;
  }
  set selectionEnd(end) {
    nodeOf(this).selection = [selectionOf(nodeOf(this))[0], Number(end) >>> 0];
  }

  // UNSUPPORTED: the `select` and `selectionchange` events.
  select() {
    nodeOf(this).selection = [0, shownTextOf(nodeOf(this)).length];
  }
  /** @type {(start: number, end: number) => void} */
  setSelectionRange(start, end) {
    nodeOf(this).selection = [start >>> 0, end >>> 0];
  }
  /** @type {(text: unknown, start?: number, end?: number, mode?: string) => void} */
  setRangeText(text, start = undefined, end = undefined, mode = 'preserve') {
    const field = nodeOf(this);
    const [old, selection] = [shownTextOf(field), selectionOf(field)];
    const [from, to] = [start ?? selection[0], end ?? selection[1]].map((it) => Math.min(it, old.length));
    const newEnd = from + `${text}`.length;
    /** @type {(offset: number, inside: number) => number} */
    const keep = (offset, inside) => (offset > to ? offset + newEnd - to : offset > from ? inside : offset);
    /** @type {Record<string, [number, number]>} */
    const selections = { select: [from, newEnd], start: [from, from], end: [newEnd, newEnd] };
    setValue(field, `${old.slice(0, from)}${text}${old.slice(to)}`);
    field.selection = selections[mode] ?? [keep(selection[0], from), keep(selection[1], newEnd)];
  }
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
  get valueAsNumber() {
    return ['number', 'range'].includes(inputType(nodeOf(this))) ? toNumber(valueOf(nodeOf(this))) : NaN;
  }
  set valueAsNumber(value) {
    setValue(nodeOf(this), `${+value}`);
  }
}

class Button {
  get type() {
    return buttonType(nodeOf(this));
  }
  set type(value) {
    setAttribute(nodeOf(this), 'type', `${value}`);
  }
}

class FieldSet {
  get elements() {
    return partOf(this, 'elements', (fieldset) =>
      require('./collections.js').liveCollection(() => subtreeOf(fieldset).slice(1).filter(isListed)),
    );
  }
}

class Label {
  get control() {
    return wrap(labeledControlOf(nodeOf(this)));
  }
}

class Output {
  get value() {
    return textOf(nodeOf(this));
  }
  set value(value) {
    const output = nodeOf(this);
    output.defaultText ??= textOf(output);
    setText(output, `${value}`);
  }
  get defaultValue() {
    return nodeOf(this).defaultText ?? textOf(nodeOf(this));
  }
  set defaultValue(value) {
    const output = nodeOf(this);
    if (output.defaultText === undefined) setText(output, `${value}`);
    else output.defaultText = `${value}`;
  }
}

/** `progress` and `meter`. */
class Gauge {
  get value() {
    return Math.max(0, Math.min(this.max, numberAttribute(nodeOf(this), 'value', 0)));
  }
  set value(value) {
    setAttribute(nodeOf(this), 'value', `${+value}`);
  }
  get max() {
    return numberAttribute(nodeOf(this), 'max', 1);
  }
  set max(value) {
    setAttribute(nodeOf(this), 'max', `${+value}`);
  }
}

module.exports = { Control, TextControl, Input, Button, FieldSet, Label, Output, Gauge };
