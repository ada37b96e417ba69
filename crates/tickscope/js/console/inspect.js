// Values as Node prints them. Plain objects and short arrays need no other file.

const { kindOf } = require('native:inspect');

/** @typedef {Partial<typeof DEFAULTS>} Options */
/**
 * How an object prints: `head open items, properties close`.
 * @typedef {object} Shape
 * @property {string} [head] Stands alone when there is nothing to put in the brackets.
 * @property {string} [open]
 * @property {string} [name] Stands for the whole when it lies too deep.
 * @property {boolean} [list] In square brackets, and set in columns when long.
 * @property {() => string[]} [items] Absent when there are none.
 * @property {(string | symbol)[]} keys
 */

const CUSTOM = Symbol.for('nodejs.util.inspect.custom');
const DEFAULTS = {
  showHidden: false,
  depth: /** @type {number | null} */ (2),
  colors: false,
  customInspect: true,
  showProxy: false,
  maxArrayLength: /** @type {number | null} */ (100),
  maxStringLength: /** @type {number | null} */ (10000),
  breakLength: 80,
  compact: /** @type {number | boolean} */ (3),
  sorted: false,
  getters: false,
};

/** @param {object} object */
const isArguments = (object) =>
  Object.hasOwn(object, 'callee') && Object.prototype.toString.call(object) === '[object Arguments]';

class Printer {
  /** @type {object[]} The objects being printed, outermost first. */
  path = [];
  /** @type {object[]} The objects that a cycle leads back to. */
  targets = [];
  indent = 0;
  /** For the modules that this one uses. */
  inspect = inspect;
  /** The level of the object opened last. */
  lastLevel = 0;

  /** @param {typeof DEFAULTS} options */
  constructor(options) {
    this.options = options;
  }

  /** @type {(text: string, style: string) => string} */
  paint = (text, style) => (this.options.colors ? require('./colors.js').paint(text, style) : text);

  /** @type {(value: any, step?: number) => string} */
  nested = (value, step = 2) => {
    this.indent += step;
    const text = this.value(value);
    this.indent -= step;
    return text;
  };

  /** @param {any} value @returns {string} */
  value(value) {
    const type = value === null ? 'null' : typeof value;
    if (type === 'object' || type === 'function') return this.object(value, value);
    if (type === 'string') {
      const simple = value.length <= 16 && !this.options.colors && /^[\w ]*$/.test(value);
      return simple && this.options.maxStringLength === 10000
        ? `'${value}'`
        : require('./strings.js').printString(value, this);
    }
    return this.paint(Object.is(value, -0) ? '-0' : String(value) + (type === 'bigint' ? 'n' : ''), type);
  }

  /** @param {any} object @param {any} receiver The object, or a proxy for it. @returns {string} */
  object(object, receiver) {
    let kind = kindOf(object);
    if (kind === 'Object' && isArguments(object)) kind = 'Arguments';
    if (kind === 'Proxy') {
      const text = require('./proxies.js').printProxy(object, receiver, this);
      if (text !== undefined) return text;
      kind = Array.isArray(object) ? 'Array' : 'Object';
    }
    if (this.options.customInspect && typeof object[CUSTOM] === 'function') {
      const text = require('./custom.js').printCustom(object, receiver, this);
      if (text !== undefined) return text;
    }
    if (this.path.includes(object)) {
      if (!this.targets.includes(object)) this.targets.push(object);
      return this.paint(`[Circular *${this.targets.indexOf(object) + 1}]`, 'special');
    }

    const prototype = Object.getPrototypeOf(object);
    const plain =
      (kind === 'Array'
        ? prototype === Array.prototype
        : kind === 'Object' && prototype === Object.prototype) &&
      !Object.hasOwn(object, 'constructor') &&
      !(Symbol.toStringTag in object);
    /** @type {Shape} */
    const shape = plain ? this.plainShape(object, kind) : require('./shapes.js').shapeOf(object, kind, this);
    const { head = '', open = shape.list ? '[' : '{', keys } = shape;
    const close = shape.list ? ']' : '}';
    if (!shape.items && keys.length === 0) return head || open + close;
    const level = this.path.length;
    if (level > (this.options.depth ?? Infinity)) return this.paint(shape.name ?? `[${kind}]`, 'special');

    this.path.push(object);
    this.lastLevel = level;
    const items = shape.items?.() ?? [];
    const properties = keys.map((key) => `${this.key(object, key)}: ${this.property(object, key)}`);
    this.path.pop();
    if (this.options.sorted) properties.sort();
    const entries = items.concat(properties);
    if (this.options.sorted && !shape.list) entries.sort();

    const target = this.targets.indexOf(object) + 1;
    const mark = target > 0 ? `${this.paint(`<ref *${target}>`, 'special')} ` : '';
    const start = `${mark}${head}${head && ' '}${open}`;
    return this.join(start, entries, close, level, shape.list && object, !!(mark || head));
  }

  /** @param {any} object @param {string} kind @returns {Shape} */
  plainShape(object, kind) {
    const keys = this.keys(object);
    if (kind !== 'Array') return { keys };
    const { length } = object;
    if (length === 0) return { keys, list: true };
    if (keys[length - 1] !== `${length - 1}` || length > (this.options.maxArrayLength ?? Infinity)) {
      return require('./lists.js').arrayShape(object, keys, this);
    }
    const items = () => keys.slice(0, length).map((index) => this.property(object, index));
    return { keys: keys.slice(length), list: true, items };
  }

  /** @param {object} object */
  keys(object) {
    const keys = Reflect.ownKeys(object);
    return this.options.showHidden ? keys : keys.filter((key) => isEnumerable(object, key));
  }

  /** @param {object} object @param {string | symbol} key */
  key(object, key) {
    if (typeof key === 'symbol') {
      const text = this.paint(String(key), 'symbol');
      return require('../hosts/profile.js').inspect.bracketsSymbols || !isEnumerable(object, key)
        ? `[${text}]`
        : text;
    }
    if (key === '__proto__') return "['__proto__']";
    if (!isEnumerable(object, key)) return `[${key}]`;
    return /^[a-zA-Z_]\w*$/.test(key) ? key : this.paint(require('./strings.js').quote(key), 'string');
  }

  /** @param {any} object @param {PropertyKey} key */
  property(object, key) {
    const { value, get, set } = Object.getOwnPropertyDescriptor(object, key) ?? { value: object[key] };
    if (!get && !set) return this.nested(value);
    const label = get ? (set ? 'Getter/Setter' : 'Getter') : 'Setter';
    if (get && this.options.getters) return `[${label}: ${this.nested(object[key])}]`;
    return this.paint(`[${label}]`, 'special');
  }

  /**
   * One line if it fits and holds no more than `compact` levels, else a line for each entry.
   * @param {string} start @param {string[]} entries @param {string} close @param {number} level
   * @param {any} [list] @param {boolean} [headed]
   */
  join(start, entries, close, level, list, headed) {
    const { compact, breakLength, colors } = this.options;
    const long = list && entries.length > 6 && compact !== true;
    const rows = long && compact ? require('./lists.js').inColumns(entries, list, this) : entries;
    if (rows === entries && (compact === true || this.lastLevel - level < Number(compact))) {
      const line = `${start} ${entries.join(', ')} ${close}`;
      const { length } = colors ? require('./colors.js').strip(line) : line;
      if (length + this.indent + (headed ? 8 : 9) <= breakLength && !line.includes('\n')) return line;
    }
    const newline = `\n${' '.repeat(this.indent)}`;
    return `${start}${newline}  ${rows.join(`,${newline}  `)}${newline}${close}`;
  }
}

/** @param {object} object @param {PropertyKey} key */
const isEnumerable = (object, key) => Object.getOwnPropertyDescriptor(object, key)?.enumerable !== false;

/** @param {unknown} value @param {Options} [options] */
const inspect = (value, options) =>
  new Printer(options ? { ...DEFAULTS, ...options } : DEFAULTS).value(value);
inspect.custom = CUSTOM;
inspect.defaultOptions = DEFAULTS;

module.exports = { inspect, Printer };
