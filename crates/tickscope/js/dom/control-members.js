// The members of form controls, apart from `value`, validation and those of `input` and `select`.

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
const { hasAttribute, setAttribute, setText, subtreeOf, textOf } = require('./tree.js');
const {
  defaultValueOf,
  numberAttribute,
  selectionOf,
  setValue,
  shownTextOf,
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

  /** @returns {string | null} */
  get selectionDirection() {
    return hasSelection(nodeOf(this)) ? (nodeOf(this).selectionDirection ?? 'forward') : null;
  }
  set selectionDirection(direction) {
    nodeOf(this).selectionDirection = direction === 'backward' ? direction : undefined;
  }

  // UNSUPPORTED: the `select` and `selectionchange` events.
  select() {
    nodeOf(this).selection = [0, shownTextOf(nodeOf(this)).length];
  }
  /** @type {(start: number, end: number, direction?: string) => void} */
  setSelectionRange(start, end, direction = undefined) {
    nodeOf(this).selectionDirection = direction === 'backward' ? direction : undefined;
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

class TextArea {
  get textLength() {
    return valueOf(nodeOf(this)).length;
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
  get type() {
    return 'fieldset';
  }
  get elements() {
    return partOf(this, 'elements', (fieldset) =>
      require('./collections.js').liveCollection(() => subtreeOf(fieldset).slice(1).filter(isListed)),
    );
  }
}

class Label {
  get form() {
    const control = labeledControlOf(nodeOf(this));
    return wrap(control && formOf(control));
  }
  get control() {
    return wrap(labeledControlOf(nodeOf(this)));
  }
}

class Legend {
  get form() {
    const { parent } = nodeOf(this);
    return parent?.tag === 'fieldset' ? wrap(formOf(parent)) : null;
  }
}

class Output {
  get type() {
    return 'output';
  }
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

/** @type {(gauge: TreeNode) => number} */
const minimumOf = (gauge) => (gauge.tag === 'meter' ? numberAttribute(gauge, 'min', 0) : 0);
/** @type {(gauge: TreeNode) => number} */
const maximumOf = (gauge) => Math.max(minimumOf(gauge), numberAttribute(gauge, 'max', 1));
/** @type {(gauge: TreeNode, name: string, fallback: number) => number} */
const withinGauge = (gauge, name, fallback) =>
  Math.max(minimumOf(gauge), Math.min(maximumOf(gauge), numberAttribute(gauge, name, fallback)));

class Meter {}
/** @type {Record<string, (meter: TreeNode) => number>} */
const METER_DEFAULTS = {
  min: minimumOf,
  low: minimumOf,
  high: maximumOf,
  optimum: (meter) => (minimumOf(meter) + maximumOf(meter)) / 2,
};
for (const [name, defaultOf] of Object.entries(METER_DEFAULTS)) {
  Object.defineProperty(Meter.prototype, name, {
    get() {
      return withinGauge(nodeOf(this), name, defaultOf(nodeOf(this)));
    },
    set(value) {
      setAttribute(nodeOf(this), name, `${+value}`);
    },
  });
}

class Progress {
  get position() {
    const bar = nodeOf(this);
    return hasAttribute(bar, 'value') ? withinGauge(bar, 'value', 0) / maximumOf(bar) : -1;
  }
}

/** `progress` and `meter`. */
class Gauge {
  get labels() {
    return require('./collections.js').staticNodeList(labelsOf(nodeOf(this)));
  }
  get value() {
    return withinGauge(nodeOf(this), 'value', 0);
  }
  set value(value) {
    setAttribute(nodeOf(this), 'value', `${+value}`);
  }
  get max() {
    return maximumOf(nodeOf(this));
  }
  set max(value) {
    setAttribute(nodeOf(this), 'max', `${+value}`);
  }
}

module.exports = {
  Control,
  TextControl,
  TextArea,
  Button,
  FieldSet,
  Label,
  Legend,
  Output,
  Gauge,
  Meter,
  Progress,
};
