// https://drafts.csswg.org/mediaqueries/
// UNSUPPORTED: conditions in nested parentheses, and `calc()`. They don't match.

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

/** @type {(term: string) => number} A feature's value or a quantity's; NaN for anything else. */
function numberOf(term) {
  if (term === 'width' || term === 'height') return view[term];
  if (term === 'aspect-ratio') return view.width / view.height;
  if (term === 'resolution' || term === 'device-pixel-ratio') return 1;
  if (term === 'color') return 8;
  const [, number, unit = '', divisor = 1] = /^([\d.]+)([a-z]*)(?:\s*\/\s*([\d.]+))?$/.exec(term) ?? [];
  return (+number * (UNITS.get(unit) ?? NaN)) / +divisor;
}

/** @type {(a: string, sign: string, b: string) => boolean} */
function compare(a, sign, b) {
  const difference = numberOf(a) - numberOf(b);
  return sign.includes(difference < 0 ? '<' : difference > 0 ? '>' : difference === 0 ? '=' : 'never');
}

/** @type {(feature: string) => boolean} What stands inside a pair of parentheses. */
function hasFeature(feature) {
  const range = feature.split(/\s*([<>]=?|=)\s*/);
  if (range.length > 1)
    return range.every((sign, at) => at % 2 === 0 || compare(range[at - 1], sign, range[at + 1]));
  const [name, wanted] = feature.replace('-webkit-', '').split(/\s*:\s*/);
  const value =
    name === 'orientation' ? (view.width > view.height ? 'landscape' : 'portrait') : DISCRETE.get(name);
  if (value) return wanted ? wanted === value : value !== 'none' && value !== 'no-preference';
  if (!wanted) return numberOf(name) > 0;
  const sign = name.startsWith('min-') ? '>=' : name.startsWith('max-') ? '<=' : '=';
  return compare(name.replace(/^(min|max)-/, ''), sign, wanted);
}

/** @type {(query: string) => boolean} */
function matchesOne(query) {
  if (query.startsWith('not ')) return !matchesOne(query.slice(4));
  /** @param {string} term */
  const holds = (term) =>
    term[0] === '(' ? hasFeature(term.slice(1, -1).trim()) : /^(only\s+)?(all|screen|)$/.test(term);
  return query.split(/\s+or\s+/).some((part) => part.split(/\s*\band\s+/).every(holds));
}

/** @type {(queries: string) => boolean} */
const matchesMedia = (queries) => queries.split(',').some((query) => matchesOne(query.trim().toLowerCase()));

module.exports = { matchesMedia };
