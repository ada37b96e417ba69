// How everything but a plain object or array prints: class instances, functions and promises here, the rest nearby.

const { promiseState } = require('native:inspect');

/** @typedef {import('./inspect.js').Printer} Printer */
/** @typedef {import('./inspect.js').Shape} Shape */
/**
 * @typedef {object} Subject
 * @property {any} object
 * @property {string} kind
 * @property {string | null} className Null when the object has no prototype.
 * @property {string} tag Its `Symbol.toStringTag`, or nothing.
 * @property {(string | symbol)[]} keys
 * @property {(size?: string) => string} title The class and tag, as in `Cache(2) [Map]`.
 * @property {Printer} printer
 */

/** @param {any} object @param {Printer} printer @returns {string | null} */
function classNameOf(object, printer) {
  for (let owner = object; owner !== null; owner = Object.getPrototypeOf(owner)) {
    const made = Object.getOwnPropertyDescriptor(owner, 'constructor')?.value;
    if (typeof made === 'function' && made.name && made.prototype && object instanceof made)
      return String(made.name);
  }
  const prototype = Object.getPrototypeOf(object);
  if (prototype === null) return null;
  return `Object <${classNameOf(prototype, printer) ?? printer.inspect(prototype, { depth: -1, customInspect: false })}>`;
}

/** @param {Subject} subject @returns {Shape} */
function functionShape({ object, className, tag, keys, printer }) {
  const name = Object.hasOwn(object, 'name') || !isClass(object) ? object.name : '';
  let head;
  if (isClass(object)) {
    const parent = Object.getPrototypeOf(object)?.name;
    head = `[class ${name || '(anonymous)'}${parent ? ` extends ${parent}` : ''}]`;
  } else {
    const type = /^(Async)?(Generator)?Function$/.test(tag) ? tag : 'Function';
    head = `[${type}${className === null ? ' (null prototype)' : ''}${name === '' ? ' (anonymous)' : `: ${String(name)}`}]`;
    if (className !== null && className !== type) head += ` ${className}`;
    if (tag && tag !== className) head += ` [${tag}]`;
  }
  return { head: keys.length > 0 ? head : printer.paint(head, 'special'), keys };
}

/** @param {Function} callable */
const isClass = (callable) => require('native:inspect').isClass(callable);

/** @param {Subject} subject @returns {Shape} */
function promiseShape({ object, title, keys, printer }) {
  const [state, value] = promiseState(object);
  const mark = printer.paint(`<${state}>`, 'special');
  const result = () => (state === 'rejected' ? `${mark} ` : '') + printer.nested(value);
  return { open: `${title()} {`, items: () => [state === 'pending' ? mark : result()], keys };
}

/** @param {Subject} subject @returns {Shape} */
function instanceShape(subject) {
  const { object, className, tag, title, keys } = subject;
  if (object instanceof Error) return require('./errors.js').errorShape(subject);
  if (Symbol.toStringTag in object) {
    const shape = require('./platform.js').platformShape(subject);
    if (shape) return shape;
  }
  return { open: className === 'Object' && !tag ? '{' : `${title()} {`, keys };
}

/** @param {any} object @param {string} kind @param {Printer} printer @returns {Shape} */
function shapeOf(object, kind, printer) {
  const className = classNameOf(object, printer);
  const keys = printer.keys(object);
  const claimed = object[Symbol.toStringTag];
  const tag = typeof claimed === 'string' && !keys.includes(Symbol.toStringTag) ? claimed : '';
  const title = (size = '') =>
    (className === null ? `[${kind}${size}: null prototype]` : className + size) +
    (tag && tag !== (className ?? kind) ? ` [${tag}]` : '');
  const subject = { object, kind, className, tag, keys, title, printer };

  let shape;
  if (kind === 'Object' || kind === 'Generator') shape = instanceShape(subject);
  else if (kind === 'Function') shape = functionShape(subject);
  else if (kind === 'Promise') shape = promiseShape(subject);
  else if (kind === 'Error') shape = require('./errors.js').errorShape(subject);
  else shape = require('./built-ins.js').builtInShape(subject);
  return { name: className === null ? title() : `[${title()}]`, ...shape };
}

module.exports = { shapeOf };
