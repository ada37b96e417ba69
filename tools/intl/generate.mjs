#!/usr/bin/env node
// Writes `js/intl/locale-data.js`: how each locale arranges dates and money, as the ICU in this Node does it.
// `date-patterns.js` and `number-patterns.js` read it, and say what its entries mean.
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const FOLDER = new URL('../../crates/tickscope/js/intl/', import.meta.url);
/** @type {{ CURRENCIES: string[], DATES: object[], TIMES: object[], JOINTS: object[] }} */
const { CURRENCIES, DATES, TIMES, JOINTS } = createRequire(FOLDER)('./recorded-options.js');

const LOCALES =
  `bg-BG ca-ES cs-CZ da-DK de-DE de-AT de-CH el-GR en-US en-AU en-CA en-GB en-HK en-IE en-IN en-NZ en-PH en-SG
  en-ZA es-ES es-419 es-AR es-CL es-CO es-MX es-US et-EE fi-FI fr-FR fr-BE fr-CA fr-CH he-IL hi-IN hr-HR hu-HU id-ID it-IT
  it-CH ja-JP ko-KR lt-LT lv-LV ms-MY nb-NO nl-NL nl-BE pl-PL pt-BR pt-PT ro-RO ru-RU sk-SK sl-SI sv-SE tr-TR uk-UA vi-VN
  zh-CN zh-HK zh-TW`.split(/\s+/);

/** Sunday 9 March 2025, 05:04:06, with one field set to each of its values. */
const SAMPLES = {
  month: Array.from({ length: 12 }, (_, month) => Date.UTC(2025, month, 9, 5, 4, 6)),
  weekday: Array.from({ length: 7 }, (_, day) => Date.UTC(2025, 2, 9 + day, 5, 4, 6)),
  dayPeriod: Array.from({ length: 24 }, (_, hour) => Date.UTC(2025, 2, 9, hour, 4, 6)),
};
const [MORNING] = SAMPLES.weekday;

/** @type {(list: string[], item: string) => number} */
const intern = (list, item) => (list.includes(item) ? list.indexOf(item) : list.push(item) - 1);

/** @type {(locale: string, options: object) => Intl.DateTimeFormat} */
const formatter = (locale, options) => new Intl.DateTimeFormat(locale, { ...options, timeZone: 'UTC' });

/** @type {(format: Intl.DateTimeFormat, names: string[]) => string} */
function datePattern(format, names) {
  const partAt = (/** @type {number} */ time, /** @type {string} */ type) =>
    format.formatToParts(time).find((part) => part.type === type)?.value;
  const tokens = format.formatToParts(MORNING).map(({ type, value }) => {
    if (type === 'literal') return value.replaceAll('\u202f', ' ');
    if (type === 'year') return value.length === 2 ? '%y2' : '%y1';
    if (type === 'hour')
      return `%${{ h11: 'K', h12: 'h', h23: 'H', h24: 'H' }[format.resolvedOptions().hourCycle ?? 'h23']}${value.length}`;
    const letter = /** @type {Record<string, string>} */ ({
      month: 'M',
      day: 'd',
      weekday: 'E',
      minute: 'm',
      second: 's',
      dayPeriod: 'a',
    })[type];
    if (/^\d+$/.test(value)) return `%${letter}${value.length}`;
    const list = SAMPLES[/** @type {keyof typeof SAMPLES} */ (type)].map((time) => partAt(time, type));
    if (type === 'dayPeriod' && new Set(list).size === 2) list.splice(0, 24, list[0], list[12]);
    return `%${letter}${String.fromCharCode(97 + intern(names, list.join('|').replaceAll('\u202f', ' ')))}`;
  });
  return tokens.join('');
}

/** @type {(locale: string) => object} */
function datesOf(locale) {
  /** @type {[string[], string[]]} */
  const [names, patterns] = [[], []];
  const patternOf = (/** @type {object} */ options) => datePattern(formatter(locale, options), names);
  const choices = [...DATES, ...TIMES].map((options) => intern(patterns, patternOf(options)));
  const joints = JOINTS.map((date) => {
    const time = 'dateStyle' in date ? { timeStyle: 'short' } : { hour: 'numeric', minute: 'numeric' };
    return patternOf({ ...date, ...time })
      .replace(patternOf(date), '{0}')
      .replace(patternOf(time), '{1}');
  });
  return { names, patterns, choices, joints };
}

/** @type {(locale: string, options: Intl.NumberFormatOptions) => string} */
function numberPatterns(locale, options) {
  const format = new Intl.NumberFormat(locale, { ...options, maximumFractionDigits: 0 });
  /** @type {Record<string, string>} */
  const tokens = { integer: '#', minusSign: '-', currency: '¤' };
  const one = options.style === 'percent' ? 0.01 : 1;
  return [one, -one]
    .map((value) =>
      format
        .formatToParts(value)
        .map((it) => tokens[it.type] ?? it.value)
        .join(''),
    )
    .join(';');
}

/** @type {(locale: string) => object} */
function numbersOf(locale) {
  /** @type {(options: Intl.NumberFormatOptions, type: string) => string | undefined} */
  const part = (options, type) =>
    new Intl.NumberFormat(locale, options).formatToParts(1234567.5).find((it) => it.type === type)?.value;
  /** @type {string[]} */
  const layouts = [];
  /** @type {(currency: string, currencyDisplay: 'symbol' | 'narrowSymbol' | 'code') => string} */
  const entry = (currency, currencyDisplay) => {
    const options = /** @type {const} */ ({
      style: 'currency',
      currency,
      currencyDisplay,
      minimumFractionDigits: 1,
    });
    const signs = /** @type {const} */ (['standard', 'accounting']).map((currencySign) =>
      numberPatterns(locale, { style: 'currency', currency, currencyDisplay, currencySign }),
    );
    const separators = ['group', 'decimal'].map((type) => part(options, type));
    const sign = part(options, 'currency');
    return intern(layouts, [...signs, ...separators].join(';')) + (sign === currency ? '' : `${sign}`);
  };
  const [symbol, narrowSymbol, code] = /** @type {const} */ (['symbol', 'narrowSymbol', 'code']).map(
    (display) => CURRENCIES.map((currency) => entry(currency, display)).join('|'),
  );
  return { percent: numberPatterns(locale, { style: 'percent' }), layouts, symbol, narrowSymbol, code };
}

const lines = LOCALES.map((locale) => {
  const json = JSON.stringify({ ...datesOf(locale), ...numbersOf(locale) });
  return `  '${locale}': '${json.replaceAll(/['\\]/g, '\\$&')}',`;
});
writeFileSync(
  new URL('locale-data.js', FOLDER),
  `// Written by tools/intl/generate.mjs, from Unicode CLDR ${process.versions.cldr} (https://www.unicode.org/license.txt).

/** @type {Record<string, string | undefined>} JSON, so that only the locales in use are parsed. */
// prettier-ignore
module.exports = {
${lines.join('\n')}
};
`,
);
