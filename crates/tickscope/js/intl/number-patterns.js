// Where the sign of a currency or a percentage goes. In `locale-data.js`, `#` is the number and `¤` the currency.

const { approximate, dataFor } = require('./locales.js');
const { CURRENCIES } = require('./recorded-options.js');

const WHOLE_CURRENCIES = ['JPY', 'KRW', 'VND', 'CLP', 'ISK', 'PYG', 'UGX', 'XAF', 'XOF', 'XPF'];
const THOUSANDTH_CURRENCIES = ['BHD', 'JOD', 'KWD', 'OMR', 'TND'];
/** @type {Record<string, string>} */
const NAMES = { '#': '{number}', '-': '{sign}', '¤': '{currency}', '%': '{percentSign}' };

/** @param {string} code */
const currencyDigits = (code) =>
  WHOLE_CURRENCIES.includes(code) ? 0 : THOUSANDTH_CURRENCIES.includes(code) ? 3 : 2;

/** @type {(patterns: string) => string[]} */
const expand = (patterns) => patterns.split(';').map((it) => it.replace(/[-#¤%]/g, (mark) => NAMES[mark]));

/** @type {(locale: string) => string[]} For a number without a sign, and with one. */
function percentPatterns(locale) {
  if (!dataFor(locale)) approximate(`percentages in ${locale}`);
  return expand(dataFor(locale)?.percent ?? '#%;-#%');
}

/**
 * The patterns are for a number without a sign, with a plus, and with a minus.
 * @type {(locale: string, code: string, display: string, isAccounting: boolean) => { patterns: string[], sign: string, separators?: string[] }}
 */
function currencyLayout(locale, code, display, isAccounting) {
  const data = dataFor(locale) ?? dataFor('en-US');
  const index = CURRENCIES.indexOf(code);
  const isExact =
    display === 'code' ||
    (display !== 'name' && (index >= 0 || (display === 'symbol' && locale === 'en-US')));
  if (!dataFor(locale) || !isExact) approximate(`the ${display} of ${code} in ${locale}`);
  const entries = data?.[index < 0 || display === 'name' ? 'code' : display].split('|');
  const [, layout, sign] = /^(\d+)(.*)/.exec(entries[Math.max(index, 0)]) ?? [];
  const [plain, signed, credit, debit, ...separators] = data?.layouts[layout].split(';') ?? [];
  return {
    patterns: expand((isAccounting ? [credit, signed, debit] : [plain, signed, signed]).join(';')),
    sign: sign || code,
    separators: dataFor(locale) && separators,
  };
}

module.exports = { currencyDigits, currencyLayout, percentPatterns };
