// The Unicode root collation, for ASCII, accented Latin letters and common Han characters.

const { pickLocale, refuseOptions, unsupported } = require('./locale-options.js');

const BASE_ORDER = '\t\n\v\f\r _-,;:!?.\'"()[]{}@*/\\&#%`^+<=>|~$0123456789abcdefghijklmnopqrstuvwxyz';
const ACCENT_ORDER = '\u0301\u0300\u0306\u0302\u030c\u030a\u0308\u030b\u0303\u0307\u0327\u0328\u0304\u0323';
const DIGIT_RANK = BASE_ORDER.indexOf('0');

/** @typedef {Record<'letters' | 'accents' | 'cases', (number | bigint)[]>} SortKey */

/** @type {Record<string, (keyof SortKey)[]>} What each sensitivity looks at, the weightiest first. */
const LEVELS = {
  base: ['letters'],
  accent: ['letters', 'accents'],
  case: ['letters', 'cases'],
  variant: ['letters', 'accents', 'cases'],
};

/**
 * @param {string} text
 * @param {unknown} numeric Whether a run of digits counts as one number.
 */
function sortKey(text, numeric) {
  /** @type {SortKey} */
  const key = { letters: [], accents: [], cases: [] };
  const decomposed = text.normalize('NFD');
  for (const unit of numeric ? (decomposed.match(/\d+|./gsu) ?? []) : decomposed) {
    if (ACCENT_ORDER.includes(unit)) {
      key.accents.push(ACCENT_ORDER.indexOf(unit) + 1);
      continue;
    }
    const lower = unit.toLowerCase();
    const rank = BASE_ORDER.indexOf(lower);
    if (numeric && unit[0] >= '0' && unit[0] <= '9') key.letters.push(DIGIT_RANK, BigInt(unit));
    else if (rank >= 0) key.letters.push(rank);
    else if (unit >= '\u4e00' && unit <= '\u9fa5') key.letters.push(unit.charCodeAt(0));
    else unsupported(`the collation of '${unit}'`);
    key.accents.push(0);
    key.cases.push(lower === unit ? 0 : 1);
  }
  return key;
}

/**
 * `localeCompare`.
 * @param {string} left
 * @param {string} right
 * @param {unknown} locales
 * @param {Record<string, any>} [options]
 */
function compareText(left, right, locales, { numeric, sensitivity = 'variant', ...rest } = {}) {
  pickLocale(locales, ['en-US', 'en-GB']);
  refuseOptions(rest);
  if (`${left}` === `${right}`) return 0;
  const [leftKey, rightKey] = [sortKey(`${left}`, numeric), sortKey(`${right}`, numeric)];
  for (const level of LEVELS[sensitivity] ?? unsupported(`the sensitivity '${sensitivity}'`)) {
    const [a, b] = [leftKey[level], rightKey[level]];
    for (let index = 0; index < a.length || index < b.length; index++) {
      if (a[index] !== b[index]) return (a[index] ?? -1) < (b[index] ?? -1) ? -1 : 1;
    }
  }
  return 0;
}

module.exports = { compareText };
