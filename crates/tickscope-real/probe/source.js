// A logged value as JavaScript that rebuilds it, so that another console can format it as it was at the time.

const { getOwnPropertyDescriptor, getPrototypeOf, keys } = Object;
const { stringify } = JSON;
const { isArray } = Array;
const tagOf = Function.prototype.call.bind(Object.prototype.toString);

/** Deeper than a console shows. */
const DEEPEST = 6;
const MOST_VALUES = 20_000;

/** @type {(value: unknown) => string | null} Null if it can't be rebuilt, as a node or a promise can't. */
function sourceOf(value) {
  let budget = MOST_VALUES;
  let isOpaque = false;
  const opaque = () => ((isOpaque = true), 'null');

  /** @type {(item: any, above: object[]) => string} */
  function write(item, above) {
    if (typeof item === 'string') return stringify(item);
    if (typeof item === 'bigint') return `${item}n`;
    if (typeof item === 'symbol') return `Symbol(${stringify(item.description) ?? ''})`;
    if (typeof item === 'function') return opaque();
    if (typeof item !== 'object' || item === null) return Object.is(item, -0) ? '-0' : `${item}`;
    if (above.includes(item) || budget-- < 0) return opaque();
    if (above.length > DEEPEST) return isArray(item) ? '[0]' : '{ more: 0 }';
    const inner = (/** @type {unknown} */ part) => write(part, [...above, item]);
    const property = (/** @type {string} */ key) => {
      const found = getOwnPropertyDescriptor(item, key);
      return found && 'value' in found ? inner(found.value) : opaque();
    };
    switch (tagOf(item)) {
      case '[object Array]':
        return keys(item).length === item.length ? `[${keys(item).map(property)}]` : opaque();
      case '[object Map]':
        return `new Map([${[...item].map((pair) => `[${pair.map(inner)}]`)}])`;
      case '[object Set]':
        return `new Set([${[...item].map(inner)}])`;
      case '[object Date]':
        return `new Date(${+item})`;
      case '[object RegExp]':
        return `new RegExp(${stringify(item.source)}, ${stringify(item.flags)})`;
      case '[object Object]':
        return withClass(item, `{${keys(item).map((key) => `[${stringify(key)}]: ${property(key)}`)}}`);
      default:
        return opaque();
    }
  }

  try {
    const source = write(value, []);
    return isOpaque ? null : source;
  } catch {
    return null;
  }
}

/** @type {(item: object, literal: string) => string} */
function withClass(item, literal) {
  const prototype = getPrototypeOf(item);
  if (prototype === Object.prototype) return literal;
  const name = stringify(`${prototype?.constructor?.name}`);
  return `Object.setPrototypeOf(${literal}, ${prototype && `({ [${name}]: class {} })[${name}].prototype`})`;
}

module.exports = { sourceOf };
