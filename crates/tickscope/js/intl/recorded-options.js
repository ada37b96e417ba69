// The options whose patterns `locale-data.js` has, in its order. After a change, run `tools/intl/generate.mjs`.

/** @typedef {Record<string, string | boolean | undefined>} Choice */

/** @type {(axes: Record<string, (string | boolean | undefined)[]>) => Choice[]} */
const everyChoice = (axes) =>
  Object.entries(axes).reduce(
    (choices, [name, values]) =>
      choices.flatMap((choice) => values.map((value) => ({ ...choice, [name]: value }))),
    /** @type {Choice[]} */ ([{}]),
  );

const DIGITS = [undefined, 'numeric', '2-digit'];
const STYLES = everyChoice({ dateStyle: ['short', 'medium', 'long', 'full'] });
const CLOCKS = [undefined, 'h12', 'h23'];

module.exports = {
  DATES: [
    ...everyChoice({
      weekday: [undefined, 'short', 'long'],
      year: DIGITS,
      month: [...DIGITS, 'short', 'long'],
      day: DIGITS,
    }).slice(1),
    ...STYLES,
  ],
  TIMES: [
    ...everyChoice({ hour: DIGITS.slice(1), minute: DIGITS, second: DIGITS, hourCycle: CLOCKS }),
    ...everyChoice({ minute: DIGITS.slice(1), second: DIGITS.slice(1) }),
    ...everyChoice({ timeStyle: ['short', 'medium'], hourCycle: CLOCKS }),
  ],
  /** What goes between a date and a time depends on which of these the date is like. */
  JOINTS: [
    ...STYLES,
    ...everyChoice({ year: ['numeric'], month: ['numeric', 'short', 'long'], day: ['numeric'] }),
    { weekday: 'long', year: 'numeric', month: 'long', day: 'numeric' },
  ],
  CURRENCIES:
    `AED ARS AUD BGN BRL CAD CHF CLP CNY COP CZK DKK EUR GBP HKD HUF IDR ILS INR JPY KRW MXN MYR NOK NZD PHP PLN
    RON RUB SEK SGD THB TRY TWD UAH USD VND XAF XCD XOF XPF ZAR`.split(/\s+/),
};
