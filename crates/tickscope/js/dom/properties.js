// Which CSS properties and values there are, and what a shorthand gives its longhands.

/** @import { Declaration } from './types.js' */
const { chromiumProperty } = require('native:web');

const GLOBAL = /^(inherit|initial|unset|revert|revert-layer)$/;
/** @type {Record<string, RegExp | undefined>} The properties that decide whether something is shown. */
const KEYWORDS = {
  __proto__: /** @type {any} */ (null),
  display:
    /^((block|inline|flow|flow-root|list-item|(inline-)?(block|flex|grid|table)|table-[a-z-]+|ruby(-text)?|math|contents|none|-webkit-(inline-)?(box|flex))( |$))+$/,
  position: /^(static|relative|absolute|fixed|sticky)$/,
  visibility: /^(visible|hidden|collapse)$/,
};

/** @type {(name: string) => boolean} */
const isProperty = (name) => name.startsWith('--') || !!chromiumProperty(name);

/** @type {(name: string, value: string) => boolean} DEVIATION: most properties take any value but another engine's own. */
function isSupported(name, value) {
  if (!isProperty(name) || (!name.startsWith('--') && /^$|(^|\s)-(moz|ms|o|apple)-/.test(value)))
    return false;
  return GLOBAL.test(value) || value.includes('var(') || (KEYWORDS[name]?.test(value.toLowerCase()) ?? true);
}

const LINE_STYLE = /^(none|hidden|dotted|dashed|solid|double|groove|ridge|inset|outset)$/;
const LINE_WIDTH = /^([\d.]|thin$|medium$|thick$|calc\()/;

/** @type {(shorthand: Declaration, longhand: string) => string | undefined} UNSUPPORTED: `font`, `grid` and other rarer ones. */
function partOf({ name, value }, longhand) {
  if (name === 'all') return longhand.startsWith('--') ? undefined : value;
  const longhands = chromiumProperty(name)?.slice(1) ?? [];
  const index = longhands.indexOf(longhand);
  if (index < 0) return undefined;
  if (GLOBAL.test(value) || longhands.length === 1) return value;
  const words =
    value.match(/(?:[^\s(]|\((?:[^()]|\([^()]*\))*\))+/g)?.map((it) => (it === '0' ? '0px' : it)) ?? [];
  if (/^(margin|padding|inset|border-(width|style|color|radius))$/.test(name))
    return words[index] ?? words[index - 2] ?? words[0];
  if (/^(overflow|gap|(margin|padding|inset)-(block|inline))$/.test(name)) return words[index] ?? words[0];
  if (name === 'container') return value.split('/')[index]?.trim() ?? 'normal';
  if (name === 'background' && longhand.endsWith('color'))
    return words.length === 1 && !/^(none|url|[\w-]*gradient)/.test(value) ? value : undefined;
  if (!/^border(-(top|right|bottom|left))?$/.test(name)) return undefined;
  if (longhand.endsWith('style')) return words.find((it) => LINE_STYLE.test(it)) ?? 'none';
  if (longhand.endsWith('width')) return words.find((it) => LINE_WIDTH.test(it)) ?? 'medium';
  return longhand.endsWith('color')
    ? words.find((it) => !LINE_STYLE.test(it) && !LINE_WIDTH.test(it))
    : undefined;
}

/** @type {(declarations: Declaration[], property: string) => string | undefined} From the last one that sets it. */
function valueIn(declarations, property) {
  for (const declaration of declarations.toReversed()) {
    const value = declaration.name === property ? declaration.value : partOf(declaration, property);
    if (value !== undefined) return value;
  }
}

module.exports = { isProperty, isSupported, valueIn };
