// Where the sign of a currency or a percentage goes.

const { approximate, isAmerican, lookUp } = require('./locales.js');

const BEFORE = '{sign}{currency}{number}';
const AFTER = '{sign}{number}\u00a0{currency}';
const SPACED = '{sign}{number}\u00a0{percentSign}';
const TIGHT = '{sign}{number}{percentSign}';

/** @type {Record<string, string>} */
const AMERICAN_SIGNS = Object.fromEntries(
  'USD=$ EUR=€ GBP=£ JPY=¥ CNY=CN¥ INR=₹ KRW=₩ BRL=R$ CAD=CA$ AUD=A$ MXN=MX$ HKD=HK$ NZD=NZ$ TWD=NT$ ILS=₪ VND=₫ PHP=₱'
    .split(' ')
    .map((pair) => pair.split('=')),
);
const WHOLE_CURRENCIES = ['JPY', 'KRW', 'VND', 'CLP', 'ISK', 'PYG', 'UGX'];
const THOUSANDTH_CURRENCIES = ['BHD', 'JOD', 'KWD', 'OMR', 'TND'];

/** @type {Record<string, [currency: string, percent: string, signs: Record<string, string>] | undefined>} */
const LOCALES = {
  en: [BEFORE, TIGHT, {}],
  'en-GB': [BEFORE, TIGHT, { GBP: '£', EUR: '€', USD: 'US$' }],
  'en-IN': [BEFORE, TIGHT, { INR: '₹', USD: '$' }],
  'en-CA': [BEFORE, TIGHT, { CAD: '$', USD: 'US$' }],
  'en-AU': [BEFORE, TIGHT, { AUD: '$' }],
  zh: [BEFORE, TIGHT, { CNY: '¥', USD: 'US$', EUR: '€' }],
  ja: [BEFORE, TIGHT, { JPY: '￥', USD: '$', EUR: '€' }],
  ko: [BEFORE, TIGHT, { KRW: '₩', USD: 'US$' }],
  de: [AFTER, SPACED, { EUR: '€', USD: '$', GBP: '£' }],
  fr: [AFTER, SPACED, { EUR: '€', USD: '$US' }],
  es: [AFTER, SPACED, { EUR: '€', USD: 'US$' }],
  it: [AFTER, TIGHT, { EUR: '€' }],
  ru: [AFTER, SPACED, { RUB: '₽', EUR: '€', USD: '$' }],
  pt: ['{sign}{currency}\u00a0{number}', TIGHT, { BRL: 'R$', USD: 'US$' }],
};
/** Regions whose patterns are not their language's. */
const UNLIKE = /^(de-(AT|CH|LI)|fr-(CA|CH)|es-(?!ES)|it-CH|pt-PT|zh-(TW|HK|Hant))/;

/** @param {string} locale */
const entryFor = (locale) => (UNLIKE.test(locale) ? undefined : lookUp(LOCALES, locale));

/** @param {string} code */
const currencyDigits = (code) =>
  WHOLE_CURRENCIES.includes(code) ? 0 : THOUSANDTH_CURRENCIES.includes(code) ? 3 : 2;

/** @param {string} locale */
function percentPattern(locale) {
  const pattern = entryFor(locale)?.[1];
  if (!pattern) approximate(`percentages in ${locale}`);
  return pattern ?? TIGHT;
}

/** @type {(locale: string, code: string, display: string) => { pattern: string, sign: string }} */
function currencyPattern(locale, code, display) {
  const [pattern = BEFORE, , signs] = entryFor(locale) ?? [];
  const known =
    display === 'code' ? code : isAmerican(locale) ? (AMERICAN_SIGNS[code] ?? code) : signs?.[code];
  const isExact = signs && known && (display === 'symbol' || display === 'code' || known.length === 1);
  if (!isExact || display === 'name') approximate(`the ${display} of ${code} in ${locale}`);
  const sign = known ?? AMERICAN_SIGNS[code] ?? code;
  return {
    pattern: pattern === BEFORE && /[A-Z]$/.test(sign) ? '{sign}{currency}\u00a0{number}' : pattern,
    sign,
  };
}

module.exports = { currencyDigits, currencyPattern, percentPattern };
