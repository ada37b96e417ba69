// A logged value as JavaScript that rebuilds it, so that another console can format it as it was at the time.

const { getOwnPropertyDescriptor, getPrototypeOf, keys } = Object;
const { stringify } = JSON;
const { isArray } = Array;
const tagOf = Function.prototype.call.bind(Object.prototype.toString);
const codeOf = Function.prototype.call.bind(Function.prototype.toString);

/** Deeper than a console shows. */
const DEEPEST = 6;
const MOST_VALUES = 20_000;
/** `WILDCARD` of `src/print.rs`. */
const ANY = '\ufdd0';
const LISTS = ['NodeList', 'HTMLCollection', 'DOMTokenList'];

/** @param {unknown} value */
function textOf(value) {
  try {
    return String(value);
  } catch {
    return '[object]';
  }
}

/** @type {(name: unknown, heritage?: string) => string} */
function classNamed(name, heritage = '') {
  const key = stringify(`${name}`);
  return `({ [${key}]: class ${heritage} {} })[${key}]`;
}

/** @type {(item: object, literal: string) => string} */
function withClass(item, literal) {
  const prototype = getPrototypeOf(item);
  if (prototype === Object.prototype) return literal;
  return `Object.setPrototypeOf(${literal}, ${prototype && `${classNamed(prototype.constructor?.name)}.prototype`})`;
}

/** @param {Function} callable */
function functionText(callable) {
  const [name, parent] = [callable.name, getPrototypeOf(callable)?.name];
  const more = keys(callable).length ? ANY : '';
  if (/^class\b/.test(codeOf(callable)))
    return `[class ${name || '(anonymous)'}${parent ? ` extends ${parent}` : ''}]${more}`;
  return `[${tagOf(callable).slice(8, -1)}${name ? `: ${name}` : ' (anonymous)'}]${more}`;
}

/** @param {any} node */
function nodeText(node) {
  if (node.nodeType !== 1)
    return typeof node.data === 'string' ? `${node.nodeName} ${stringify(node.data)}` : node.nodeName;
  return `<${node.localName}${Array.from(node.attributes, (it) => ` ${it.name}=${stringify(it.value)}`).join('')}>`;
}

/** @param {any} item As much as is sure to be in the simulator's text for it. */
function platformText(item) {
  const name = tagOf(item).slice(8, -1);
  if (item instanceof Event) return `${ANY} { type: '${item.type}'${ANY}`;
  if (item instanceof URL) return `URL { href: '${item.href}'${ANY}`;
  if (item instanceof Response) return `Response { status: ${item.status},${ANY}`;
  if (item instanceof Request) return `Request { method: '${item.method}', url: '${item.url}'${ANY}`;
  return `${ANY}${name.split(' ')[0]}${ANY}`;
}

/**
 * `Value` of `src/print.rs`. Its source may call `shown(text)`, for an object that prints as that text.
 * @param {unknown} value
 */
function describe(value) {
  let budget = MOST_VALUES;
  let isExact = true;
  const shown = (/** @type {string} */ text) => ((isExact = false), `shown(${stringify(text)})`);

  /** @type {(item: any, above: object[]) => string} */
  function write(item, above) {
    if (typeof item === 'string') return stringify(item);
    if (typeof item === 'bigint') return `${item}n`;
    if (typeof item === 'symbol') return `Symbol(${stringify(item.description) ?? ''})`;
    if (typeof item === 'function') return shown(functionText(item));
    if (typeof item !== 'object' || item === null) return Object.is(item, -0) ? '-0' : `${item}`;
    if (above.includes(item) || budget-- < 0) return shown(ANY);
    if (above.length > DEEPEST) return isArray(item) ? '[0]' : '{ more: 0 }';
    const inner = (/** @type {unknown} */ part) => write(part, [...above, item]);
    const property = (/** @type {string} */ key) => {
      const found = getOwnPropertyDescriptor(item, key);
      return found && 'value' in found ? inner(found.value) : shown(`[${ANY}etter]`);
    };
    const fields = (names = keys(item)) => `{${names.map((key) => `[${stringify(key)}]: ${property(key)}`)}}`;
    const tag = tagOf(item).slice(8, -1);
    if (item instanceof Error) {
      isExact = false;
      const hidden = ['cause', 'errors'].filter(
        (key) => Object.hasOwn(item, key) && !keys(item).includes(key),
      );
      const made = `${classNamed(item.constructor?.name, 'extends Error')}, ${inner(item.name)}, ${inner(item.message)}`;
      return `error(${made}, ${fields()}, ${fields(hidden)})`;
    }
    if (typeof Node === 'function' && item instanceof Node) return shown(nodeText(item));
    if (ArrayBuffer.isView(item) && tag !== 'DataView' && item.byteLength < MOST_VALUES)
      return `new ${tag}([${Array.from(/** @type {any} */ (item), inner)}])`;
    if (LISTS.includes(tag)) return ((isExact = false), `list('${tag}', [${Array.from(item, inner)}])`);
    switch (tag) {
      case 'Array':
        if (keys(item).length === item.length) return `[${keys(item).map(property)}]`;
        return `Object.assign(Array(${item.length}), ${fields()})`;
      case 'Map':
        return `new Map([${[...item].map((pair) => `[${pair.map(inner)}]`)}])`;
      case 'Set':
        return `new Set([${[...item].map(inner)}])`;
      case 'Date':
        return `new Date(${+item})`;
      case 'RegExp':
        return `new RegExp(${stringify(item.source)}, ${stringify(item.flags)})`;
      case 'Number':
      case 'String':
      case 'Boolean':
        return `Object(${inner(item.valueOf())})`;
      case 'Object':
        return withClass(item, fields());
      default:
        return shown(platformText(item));
    }
  }

  let source;
  try {
    source = write(value, []);
  } catch {
    source = shown(ANY);
  }
  const isPlainObject = isExact && Object(value) === value;
  return { source, isExact, text: isPlainObject ? '' : textOf(value) };
}

module.exports = { describe };
