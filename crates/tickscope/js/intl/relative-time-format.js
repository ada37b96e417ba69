// https://tc39.es/ecma402/#relativetimeformat-objects, in English.

/** @import { Options } from './locales.js' */
const { approximate, defineService, engine, withDefault } = require('./locales.js');

/** @type {Record<string, [short: string, narrow: string] | undefined>} */
const UNITS = {
  year: ['yr.', 'y'],
  quarter: ['qtr.', 'q'],
  month: ['mo.', 'mo'],
  week: ['wk.', 'w'],
  day: ['day', 'd'],
  hour: ['hr.', 'h'],
  minute: ['min.', 'm'],
  second: ['sec.', 's'],
};
/** @type {Record<string, (string | undefined)[] | undefined>} For -1, 0 and 1 of a unit that doesn't go by "last". */
const PHRASES = {
  day: ['yesterday', 'today', 'tomorrow'],
  hour: [undefined, 'this hour'],
  minute: [undefined, 'this minute'],
  second: [undefined, 'now'],
};

class RelativeTimeFormat {
  #numbers;
  #options;

  /** @param {any} locales @param {Options} [options] */
  constructor(locales, { style = 'long', numeric = 'always' } = {}) {
    this.#numbers = new engine.NumberFormat(withDefault(locales));
    const { locale, numberingSystem } = this.#numbers.resolvedOptions();
    if (!/^en\b/.test(locale)) approximate(`relative times in ${locale}`);
    this.#options = { locale, style, numeric, numberingSystem };
  }

  /** @param {number} given @param {string} units */
  format(given, units) {
    const [value, unit] = [+given, `${units}`.replace(/s$/, '')];
    const names = UNITS[unit];
    if (!Number.isFinite(value)) throw new RangeError(`Invalid number: ${value}`);
    if (!names) throw new RangeError(`Invalid unit argument for format() '${units}'`);
    const { style, numeric } = this.#options;
    const name = style === 'long' ? unit : names[0];
    const phrases = PHRASES[unit] ?? ['last', 'this', 'next'].map((word) => `${word} ${name}`);
    if (numeric === 'auto' && phrases[value + 1]) return phrases[value + 1];
    const plural = Math.abs(value) === 1 ? name : name.replace(/(?<=\w)$|(?<=qtr)/, 's');
    const amount = this.#numbers.format(Math.abs(value)) + (style === 'narrow' ? names[1] : ` ${plural}`);
    return value < 0 || Object.is(value, -0) ? `${amount} ago` : `in ${amount}`;
  }

  resolvedOptions() {
    return { ...this.#options };
  }
}

module.exports = { RelativeTimeFormat: defineService(RelativeTimeFormat, engine.NumberFormat) };
