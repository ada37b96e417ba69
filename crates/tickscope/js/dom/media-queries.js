// https://drafts.csswg.org/mediaqueries/
// UNSUPPORTED: `calc()` with more than sums. It doesn't match.

const { view } = require('./view.js');

/** @type {Map<string, string>} A desktop's screen, with no preferences. */
const DISCRETE = new Map(
  Object.entries({
    hover: 'hover',
    'any-hover': 'hover',
    pointer: 'fine',
    'any-pointer': 'fine',
    'prefers-color-scheme': 'light',
    'prefers-reduced-motion': 'no-preference',
    'prefers-contrast': 'no-preference',
    'forced-colors': 'none',
    'display-mode': 'browser',
    scripting: 'enabled',
  }),
);
/** @type {Map<string, number>} In pixels, or in dots per pixel. */
const UNITS = new Map(Object.entries({ '': 1, px: 1, em: 16, rem: 16, dppx: 1, x: 1, dpi: 1 / 96 }));

/** @typedef {{ width: number, height: number }} Size */

/** @type {(term: string, size: Size) => number} A feature's value or a quantity's; NaN for anything else. */
function numberOf(term, size) {
  const sum = /^calc\((.*)\)$/.exec(term)?.[1].replaceAll(' - ', ' + -').split(' + ');
  if (sum) return sum.reduce((total, it) => total + numberOf(it.trim(), size), 0);
  if (term === 'width' || term === 'height') return size[term];
  if (term === 'aspect-ratio') return size.width / size.height;
  if (term === 'resolution' || term === 'device-pixel-ratio') return 1;
  if (term === 'color') return 8;
  const [, number, unit = '', divisor = 1] = /^(-?[\d.]+)([a-z]*)(?:\s*\/\s*([\d.]+))?$/.exec(term) ?? [];
  return (+number * (UNITS.get(unit) ?? NaN)) / +divisor;
}

/** @type {(a: string, sign: string, b: string, size: Size) => boolean} */
function compare(a, sign, b, size) {
  const difference = numberOf(a, size) - numberOf(b, size);
  return sign.includes(difference < 0 ? '<' : difference > 0 ? '>' : difference === 0 ? '=' : 'never');
}

/** @type {(feature: string, size: Size) => boolean} What stands inside a pair of parentheses. */
function hasFeature(feature, size) {
  const range = feature.split(/\s*([<>]=?|=)\s*/);
  if (range.length > 1)
    return range.every((sign, at) => at % 2 === 0 || compare(range[at - 1], sign, range[at + 1], size));
  const [name, wanted] = feature.replace('-webkit-', '').split(/\s*:\s*/);
  const value =
    name === 'orientation' ? (size.width > size.height ? 'landscape' : 'portrait') : DISCRETE.get(name);
  if (value) return wanted ? wanted === value : value !== 'none' && value !== 'no-preference';
  if (!wanted) return numberOf(name, size) > 0;
  const sign = name.startsWith('min-') ? '>=' : name.startsWith('max-') ? '<=' : '=';
  return compare(name.replace(/^(min|max)-/, ''), sign, wanted, size);
}

/**
 * Evaluates `not`, `and`, `or` and parentheses. A bare word is a media type.
 * @param {string} condition
 * @param {(inside: string, functionName: string) => boolean} test For each innermost term.
 * @returns {boolean}
 */
function evaluate(condition, test) {
  const terms = [''];
  let depth = 0;
  for (const character of condition) {
    if (character === '(') depth++;
    if (!depth && /\s/.test(character)) terms.push('');
    else terms[terms.length - 1] += character;
    if (character === ')' && !--depth) terms.push('');
  }
  const words = terms.flatMap((term) => /^(not|and|or)(\(.*)$/s.exec(term)?.slice(1) ?? (term || []));
  const values = words.flatMap((word, index) => {
    if (/^(not|and|or|only)$/.test(word)) return [];
    const [, name, inside] = /^([\w-]*)\(\s*(.*?)\s*\)$/s.exec(word) ?? [];
    if (inside === undefined) return word === 'all' || word === 'screen';
    const isNested = !name && /^(\(|not[\s(]|[\w-]+\()/.test(inside) && !inside.startsWith('calc(');
    const value = isNested ? evaluate(inside, test) : test(inside, name);
    return index > 1 && words[index - 1] === 'not' ? !value : value;
  });
  const result = words.includes('or') ? values.includes(true) : !values.includes(false);
  return words[0] === 'not' ? !result : result;
}

/** @type {Map<string, boolean>} By the window's size and the queries. A sheet repeats a few, many times. */
const answers = new Map();

/** @type {(queries: string) => boolean} */
function matchesMedia(queries) {
  const key = `${view.width} ${view.height} ${queries}`;
  const matchesOne = (/** @type {string} */ query) =>
    evaluate(query, (inside, name) => !name && hasFeature(inside, view));
  if (!answers.has(key)) answers.set(key, queries.toLowerCase().split(',').some(matchesOne));
  return !!answers.get(key);
}

module.exports = { evaluate, hasFeature, matchesMedia };
