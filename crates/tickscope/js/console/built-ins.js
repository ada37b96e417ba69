// Collections, dates, binary data and boxed primitives.

const { abridge, arrayShape, countIndices } = require('./lists.js');
const { counted } = require('./strings.js');

/** @typedef {import('./shapes.js').Subject} Subject */
/** @typedef {import('./inspect.js').Shape} Shape */

/**
 * @template T
 * @param {Subject} subject
 * @param {T[]} members
 * @param {(member: T) => string} print
 * @returns {Shape}
 */
function collection({ title, keys, printer }, members, print) {
  const items = members.length > 0 ? () => abridge(members, print, printer) : undefined;
  return { open: `${title(`(${members.length})`)} {`, items, keys };
}

/** A value that reads as text, after its class if that is a surprise.
 * @param {Subject} subject @param {string} text @param {string} style @returns {Shape} */
function literal({ kind, title, keys, printer }, text, style) {
  const head = title() === kind ? text : `${title()} ${text}`;
  return { head: keys.length > 0 ? head : printer.paint(head, style), keys };
}

/** @param {Subject} subject @param {any} wrapper @returns {Shape} */
function boxed({ object, kind, className, keys, printer }, wrapper) {
  const named = kind === 'String' ? keys.slice(countIndices(keys)) : keys;
  const subclass = className === kind ? '' : ` (${className ?? 'null prototype'})`;
  const head = `[${kind}${subclass}: ${printer.inspect(wrapper.prototype.valueOf.call(object))}]`;
  return { head: named.length > 0 ? head : printer.paint(head, kind.toLowerCase()), keys: named };
}

/** Shows inherited getters as if they were properties.
 * @param {Subject} subject @param {string[]} names @param {() => string[]} [first] @returns {Shape} */
function withFields({ object, title, keys, printer }, names, first = () => []) {
  const label = (/** @type {string} */ name) =>
    require('../hosts/profile.js').inspect.bracketsFields ? `[${name}]` : name;
  const items = () => [...first(), ...names.map((name) => `${label(name)}: ${printer.nested(object[name])}`)];
  return { open: `${title()} {`, items, keys };
}

/** @param {Subject} subject */
function bufferShape(subject) {
  const bytes = new Uint8Array(subject.object);
  const shown = bytes.subarray(0, subject.printer.options.maxArrayLength ?? Infinity);
  const hex = Array.from(shown, (byte) => byte.toString(16).padStart(2, '0')).join(' ');
  const rest = shown.length < bytes.length ? ` ... ${counted(bytes.length - shown.length, 'more byte')}` : '';
  return withFields(subject, ['byteLength'], () => [
    `${subject.printer.paint('[Uint8Contents]', 'special')}: <${hex}${rest}>`,
  ]);
}

/** @param {Subject} subject @returns {Shape} */
const weakShape = ({ title, keys }) => ({ open: `${title()} {`, items: () => ['<items unknown>'], keys });

/** @type {Record<string, (subject: Subject) => Shape>} */
const SHAPES = {
  Array({ object, title, keys, printer }) {
    const shape = object.length > 0 ? arrayShape(object, keys, printer) : { keys, list: true };
    return { ...shape, open: title() === 'Array' ? '[' : `${title(`(${object.length})`)} [` };
  },
  TypedArray({ object, title, keys, printer }) {
    const items = object.length > 0 ? () => abridge(object, printer.nested, printer) : undefined;
    return {
      open: `${title(`(${object.length})`)} [`,
      list: true,
      items,
      keys: keys.slice(countIndices(keys)),
    };
  },
  Map(subject) {
    const { nested } = subject.printer;
    const entries = [...Map.prototype.entries.call(subject.object)];
    return collection(subject, entries, ([key, value]) => `${nested(key)} => ${nested(value)}`);
  },
  Set: (subject) =>
    collection(subject, [...Set.prototype.values.call(subject.object)], subject.printer.nested),
  WeakMap: weakShape,
  WeakSet: weakShape,
  Arguments: ({ keys }) => ({ open: '[Arguments] {', keys }),
  Module: ({ title, keys }) => ({
    open: `${title()} {`,
    keys,
    items: keys.length > 0 ? undefined : () => [''],
  }),
  Date(subject) {
    const time = Date.prototype.getTime.call(subject.object);
    return literal(
      subject,
      Number.isNaN(time) ? 'Invalid Date' : Date.prototype.toISOString.call(subject.object),
      'date',
    );
  },
  RegExp(subject) {
    const text = String(new RegExp(subject.object));
    return { ...literal(subject, text, 'regexp'), name: text };
  },
  ArrayBuffer: (subject) =>
    subject.object.detached
      ? withFields(subject, ['byteLength'], () => ['(detached)'])
      : bufferShape(subject),
  SharedArrayBuffer: bufferShape,
  DataView: (subject) => withFields(subject, ['byteLength', 'byteOffset', 'buffer']),
  Number: (subject) => boxed(subject, Number),
  String: (subject) => boxed(subject, String),
  Boolean: (subject) => boxed(subject, Boolean),
  Symbol: (subject) => boxed(subject, Symbol),
  BigInt: (subject) => boxed(subject, BigInt),
};

/** @param {Subject} subject */
const builtInShape = (subject) => SHAPES[subject.kind](subject);

module.exports = { builtInShape };
