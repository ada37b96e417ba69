const { pickLocale, refuseOptions, unsupported } = require('./locale-options.js');

/** @type {Record<string, string>} */
const CURRENCY_SIGNS = { USD: '$', EUR: '€', GBP: '£' };
/** @type {Record<string, [fewest: number, most: number]>} */
const FRACTION_DIGITS = { decimal: [0, 3], percent: [0, 0], currency: [2, 2] };

/**
 * `toLocaleString` of a number or a BigInt.
 * @param {number | bigint} receiver
 * @param {unknown} locales
 * @param {Record<string, any>} [options]
 */
function formatNumber(receiver, locales, options = {}) {
  const value = receiver.valueOf();
  const { style = 'decimal', currency, useGrouping = true, ...digits } = options;
  const { minimumIntegerDigits = 1, minimumFractionDigits, maximumFractionDigits, ...rest } = digits;
  // These three write plain numbers alike, but not currencies.
  pickLocale(locales, style === 'currency' ? ['en-US'] : ['en-US', 'en-GB', 'zh-CN']);
  refuseOptions(rest);
  const usual = FRACTION_DIGITS[style] ?? unsupported(`the style '${style}'`);
  const prefix =
    style === 'currency' ? (CURRENCY_SIGNS[currency] ?? unsupported(`the currency '${currency}'`)) : '';
  const suffix = style === 'percent' ? '%' : '';
  const fewest = +(minimumFractionDigits ?? Math.min(usual[0], maximumFractionDigits ?? Infinity));
  const most = +(maximumFractionDigits ?? Math.max(usual[1], fewest));
  if (!(fewest >= 0 && fewest <= most && most <= 100))
    throw new RangeError('Fraction digits are out of range.');

  const sign = value < 0 || Object.is(value, -0) ? '-' : '';
  if (typeof value === 'number' && !Number.isFinite(value)) {
    return sign + prefix + (Number.isNaN(value) ? 'NaN' : '∞') + suffix;
  }
  const scaled = roundScaled(value, most + (suffix ? 2 : 0)).padStart(most + +minimumIntegerDigits, '0');
  const whole = scaled.slice(0, scaled.length - most);
  const fraction = scaled.slice(whole.length).replace(/0+$/, '').padEnd(fewest, '0');
  const grouped = useGrouping ? whole.replace(/\B(?=(\d{3})+$)/g, ',') : whole;
  return sign + prefix + grouped + (fraction && `.${fraction}`) + suffix;
}

/**
 * The digits of |value| × 10^places. Halves round up from the shortest decimal form, so 1.005 gives 1.01, unlike `toFixed`.
 * @param {number | bigint} value
 * @param {number} places
 */
function roundScaled(value, places) {
  const [mantissa, exponent = 0] = `${value < 0 ? -value : value}`.split('e');
  const [whole, fraction = ''] = mantissa.split('.');
  const shift = places + +exponent - fraction.length;
  const unit = 10n ** BigInt(Math.abs(shift));
  const digits = BigInt(whole + fraction);
  return `${shift >= 0 ? digits * unit : (digits + unit / 2n) / unit}`;
}

/** @type {(list: ArrayLike<any>, ...options: unknown[]) => string} */
const formatList = (list, ...options) => Array.from(list, (it) => it?.toLocaleString(...options)).join(',');

module.exports = { formatList, formatNumber };
