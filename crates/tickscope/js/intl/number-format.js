// https://tc39.es/ecma402/#numberformat-objects
// Boa's writes the digits in any locale, and nothing around them.

/** @import { Options } from './locales.js' */
const {
  approximate,
  asRequested,
  defineService,
  engine,
  fill,
  joinParts,
  unsupported,
  withDefault,
} = require('./locales.js');

const patterns = () => require('./number-patterns.js');

/** @type {(value: number | bigint, places: number) => number | bigint} Exact, as multiplying is not. */
function shift(value, places) {
  if (typeof value === 'bigint') return value * 10n ** BigInt(places);
  const [digits, exponent = 0] = `${value}`.split('e');
  return value === 0 ? value : Number(`${digits}e${+exponent + places}`);
}

/** @param {Options} options */
function fractionDigits({
  style,
  currency,
  notation,
  minimumFractionDigits: fewest,
  maximumFractionDigits: most,
}) {
  if ((style !== 'currency' && style !== 'percent') || notation === 'compact') return {};
  const usual = style === 'currency' ? patterns().currencyDigits(currency) : 0;
  return {
    minimumFractionDigits: fewest ?? Math.min(usual, most ?? usual),
    maximumFractionDigits: most ?? Math.max(usual, fewest ?? usual),
  };
}

class NumberFormat {
  #digits;
  #options;
  /** For a number without a sign, with a plus, and with a minus. The last one stands for any that are left out. */
  #patterns = ['{sign}{number}'];
  /** @type {string[] | undefined} Between groups and before the fraction, where money has its own. */
  #separators;
  /** @type {string | undefined} */
  #ownPoint;
  /** @type {Record<string, string>} */
  #symbols = { percentSign: '%' };
  /** @type {((value: any) => string) | undefined} */
  #format;

  /** @param {any} locales @param {Options} [given] */
  constructor(locales, given = {}) {
    const { style = 'decimal', unit, currencyDisplay = 'symbol', currencySign = 'standard' } = given;
    const currency = given.currency?.toUpperCase();
    if (style === 'currency' && !currency)
      throw new TypeError('Currency code is required with currency style.');
    // Boa's checks the other options that it then can't use.
    if (style !== 'decimal' && style !== 'currency') void new engine.NumberFormat('en', given);
    const digits = { ...given, ...fractionDigits({ ...given, currency }), style: undefined };
    this.#digits = new engine.NumberFormat(withDefault(locales), digits);
    const {
      locale: chosen,
      numberingSystem,
      notation,
    } = /** @type {Options} */ (this.#digits.resolvedOptions());
    const locale = asRequested(locales, chosen);
    this.#options = { locale, numberingSystem, style };
    if (notation === 'scientific' || notation === 'engineering') approximate(`${notation} notation`);
    if (style === 'percent') this.#patterns = patterns().percentPatterns(locale);
    if (style === 'unit') {
      approximate('the names of units');
      [this.#patterns, this.#symbols.unit] = [['{sign}{number} {unit}'], unit];
      Object.assign(this.#options, { unit });
    }
    if (style !== 'currency') return;
    const layout = patterns().currencyLayout(
      locale,
      currency,
      currencyDisplay,
      currencySign === 'accounting',
    );
    [this.#patterns, this.#symbols.currency] = [layout.patterns, layout.sign];
    if (notation === 'standard' && numberingSystem === 'latn') this.#separators = layout.separators;
    Object.assign(this.#options, { currency, currencyDisplay, currencySign });
  }

  get format() {
    return (this.#format ??= (value) =>
      joinParts(this.#parts(value, (text) => [{ type: 'integer', value: text }])));
  }

  /** @param {any} value */
  formatToParts(value) {
    return this.#parts(value, (text) => splitDigits(text, this.#separators?.[1] ?? this.#point));
  }

  get #point() {
    return (this.#ownPoint ??= new engine.NumberFormat(this.#options.locale)
      .format(0.5)
      .replace(/\p{Nd}/gu, ''));
  }

  formatRange() {
    unsupported('Intl.NumberFormat.prototype.formatRange');
  }

  resolvedOptions() {
    return {
      ...this.#options,
      ...this.#digits.resolvedOptions(),
      locale: this.#options.locale,
      style: this.#options.style,
    };
  }

  /** @type {(given: any, split: (digits: string) => { type: string, value: string }[]) => { type: string, value: string }[]} */
  #parts(given, split) {
    const value = typeof given === 'bigint' ? given : +given;
    const isFinite = typeof value === 'bigint' || Number.isFinite(value);
    const scaled = isFinite && this.#options.style === 'percent' ? shift(value, 2) : value;
    const text = this.#digits.format(isFinite ? scaled : Math.sign(Number(value)) || 0);
    const [, sign = '', digits = ''] = /^(\p{Cf}*[-+−]\p{Cf}*)?(.*)$/u.exec(text) ?? [];
    const pattern = this.#patterns[sign ? (sign.includes('+') ? 1 : 2) : 0] ?? this.#patterns.at(-1);
    const [group, point] = this.#separators ?? [];
    return fill(pattern, (name) => {
      if (name === 'sign')
        return sign ? [{ type: sign.includes('+') ? 'plusSign' : 'minusSign', value: sign }] : [];
      if (name !== 'number') return [{ type: name, value: this.#symbols[name] }];
      if (isFinite)
        return split(
          group ? digits.replace(/\D/g, (mark) => (mark === this.#point ? point : group)) : digits,
        );
      return [Number.isNaN(value) ? { type: 'nan', value: 'NaN' } : { type: 'infinity', value: '∞' }];
    });
  }
}

/** @type {(text: string, point: string) => { type: string, value: string }[]} */
function splitDigits(text, point) {
  const pieces = text.match(/\p{Nd}+|\P{Nd}+/gu) ?? [];
  return pieces.map((value, index) => {
    if (/\p{Nd}/u.test(value)) return { type: pieces[index - 1] === point ? 'fraction' : 'integer', value };
    return { type: index === pieces.length - 1 ? 'compact' : value === point ? 'decimal' : 'group', value };
  });
}

module.exports = { NumberFormat: defineService(NumberFormat, engine.NumberFormat) };
