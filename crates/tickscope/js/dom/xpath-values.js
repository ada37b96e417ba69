// XPath's conversions, operators and functions: https://www.w3.org/TR/xpath-10/#corelib
// UNSUPPORTED: `id()` and `lang()`.

/**
 * @import { TreeNode } from './types.js'
 * @typedef {TreeNode[] | string | number | boolean} Value
 * @typedef {{ node: TreeNode, position: number, size: number }} Focus
 */
const { DOCUMENT, ELEMENT, FRAGMENT, textOf } = require('./tree.js');

/** @type {(value: Value) => string} */
function toText(value) {
  if (!Array.isArray(value)) return `${value}`;
  const [node] = value;
  return node && [ELEMENT, DOCUMENT, FRAGMENT].includes(node.type) ? textOf(node) : (node?.data ?? '');
}
/** @type {(value: Value) => number} */
function toNumber(value) {
  if (typeof value === 'number' || typeof value === 'boolean') return +value;
  return /^\s*-?(\d+\.?\d*|\.\d+)\s*$/.test(toText(value)) ? +toText(value) : NaN;
}
/** @type {(value: Value) => boolean} */
const toBoolean = (value) => (Array.isArray(value) ? value.length > 0 : !!value);
/** @type {(value: Value) => TreeNode[]} */
function toNodes(value) {
  if (Array.isArray(value)) return value;
  throw new TypeError('The value is not a node set.');
}

/** @type {(test: (a: any, b: any) => boolean, isEquality: boolean) => (a: Value, b: Value) => boolean} */
const comparison = (test, isEquality) => (a, b) => {
  const types = [typeof a, typeof b];
  if (isEquality && types.includes('boolean')) return test(toBoolean(a), toBoolean(b));
  const convert = isEquality && !types.includes('number') ? toText : toNumber;
  const each = (/** @type {Value} */ value) =>
    Array.isArray(value) ? value.map((node) => convert([node])) : [convert(value)];
  const others = each(b);
  return each(a).some((one) => others.some((other) => test(one, other)));
};

/** @type {Record<string, (a: Value, b: Value) => Value>[]} The loosest first. */
const OPERATORS = [
  { or: (a, b) => toBoolean(a) || toBoolean(b) },
  { and: (a, b) => toBoolean(a) && toBoolean(b) },
  { '=': comparison((a, b) => a === b, true), '!=': comparison((a, b) => a !== b, true) },
  {
    '<': comparison((a, b) => a < b, false),
    '<=': comparison((a, b) => a <= b, false),
    '>': comparison((a, b) => a > b, false),
    '>=': comparison((a, b) => a >= b, false),
  },
  { '+': (a, b) => toNumber(a) + toNumber(b), '-': (a, b) => toNumber(a) - toNumber(b) },
  {
    '*': (a, b) => toNumber(a) * toNumber(b),
    div: (a, b) => toNumber(a) / toNumber(b),
    mod: (a, b) => toNumber(a) % toNumber(b),
  },
];

/** @type {(work: (...texts: string[]) => Value) => (focus: Focus, ...values: Value[]) => Value} With none, it takes the context node's. */
const ofTexts =
  (work) =>
  ({ node }, ...values) =>
    work(...(values.length ? values : [[node]]).map(toText));

/** @type {Record<string, (focus: Focus, ...values: Value[]) => Value>} */
const FUNCTIONS = {
  last: ({ size }) => size,
  position: ({ position }) => position,
  count: (_, nodes) => toNodes(nodes).length,
  name: ({ node }, nodes = [node]) =>
    [toNodes(nodes)[0]?.prefix, toNodes(nodes)[0]?.name].filter(Boolean).join(':'),
  'local-name': ({ node }, nodes = [node]) => toNodes(nodes)[0]?.name ?? '',
  'namespace-uri': ({ node }, nodes = [node]) => toNodes(nodes)[0]?.namespace ?? '',
  string: ofTexts((text) => text),
  concat: ofTexts((...texts) => texts.join('')),
  'starts-with': ofTexts((text, part) => text.startsWith(part)),
  contains: ofTexts((text, part) => text.includes(part)),
  'substring-before': ofTexts((text, part) => text.slice(0, Math.max(0, text.indexOf(part)))),
  'substring-after': ofTexts((text, part) =>
    text.includes(part) ? text.slice(text.indexOf(part) + part.length) : '',
  ),
  substring(_, text, start, length = Infinity) {
    const first = Math.round(toNumber(start));
    const end = first + Math.round(toNumber(length));
    return Array.from(toText(text))
      .filter((__, index) => index + 1 >= first && index + 1 < end)
      .join('');
  },
  'string-length': ofTexts((text) => text.length),
  'normalize-space': ofTexts((text) => text.replace(/[ \t\r\n]+/g, ' ').trim()),
  translate: ofTexts((text, from, to) =>
    text.replace(/./gs, (it) => (from.includes(it) ? (to[from.indexOf(it)] ?? '') : it)),
  ),
  boolean: (_, value) => toBoolean(value),
  not: (_, value) => !toBoolean(value),
  true: () => true,
  false: () => false,
  number: ({ node }, value = [node]) => toNumber(value),
  sum: (_, nodes) => toNodes(nodes).reduce((sum, node) => sum + toNumber([node]), 0),
  floor: (_, value) => Math.floor(toNumber(value)),
  ceiling: (_, value) => Math.ceil(toNumber(value)),
  round: (_, value) => Math.round(toNumber(value)),
};

module.exports = { FUNCTIONS, OPERATORS, toBoolean, toNodes, toNumber, toText };
