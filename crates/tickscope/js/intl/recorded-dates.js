// Date patterns from `locale-data.js`. In one, `%` and a field's letter are followed by 1 for a number, 2 for two digits,
// or a letter that picks a list of names.

/** @import { Layout } from './date-patterns.js' */
/** @import { Options } from './locales.js' */
const { dataFor } = require('./locales.js');
const { DATES, JOINTS, TIMES } = require('./recorded-options.js');

const DATE_OPTIONS = ['weekday', 'year', 'month', 'day', 'dateStyle'];
const TIME_OPTIONS = ['hour', 'minute', 'second', 'timeStyle'];
/** @type {Record<string, string>} */
const FIELDS = {
  E: 'weekday',
  y: 'year',
  M: 'month',
  d: 'day',
  h: 'hour',
  H: 'hour',
  K: 'hour',
  m: 'minute',
  s: 'second',
  a: 'dayPeriod',
};
/** @type {Record<string, string | undefined>} */
const CYCLES = { K: 'h11', h: 'h12', H: 'h23' };

/** @type {(list: Options[], options: Options, names: string[]) => number} */
const indexIn = (list, options, names) =>
  list.findIndex((it) => names.every((name) => it[name] === options[name]));

/** @type {(options: Options) => number} */
function jointFor({ dateStyle, weekday, month }) {
  if (dateStyle) return indexIn(JOINTS, { dateStyle }, ['dateStyle']);
  const like = {
    month: month === 'long' || month === 'short' ? month : 'numeric',
    weekday: month === 'long' && weekday === 'long' ? weekday : undefined,
  };
  return indexIn(JOINTS, like, ['month', 'weekday']);
}

/** @type {(locale: string, options: Options) => Layout | undefined} */
function recordedLayout(locale, options) {
  const data = dataFor(locale);
  const [hasDate, hasTime] = [DATE_OPTIONS, TIME_OPTIONS].map((names) => names.some((name) => options[name]));
  const hasHour = (options.hour || options.timeStyle) && options.hour12 !== undefined;
  const hourCycle = hasHour ? (options.hour12 ? 'h12' : 'h23') : undefined;
  const date = indexIn(DATES, options, DATE_OPTIONS);
  const time = indexIn(TIMES, { ...options, hourCycle }, [...TIME_OPTIONS, 'hourCycle']);
  // A weekday and a time have a pattern of their own.
  const isJoinable = options.dateStyle || options.year || options.month || options.day;
  if (!data || options.timeZoneName || options.fractionalSecondDigits) return undefined;
  if ((hasDate && date < 0) || (hasTime && time < 0) || (hasDate && hasTime && !isJoinable)) return undefined;

  const patternAt = (/** @type {number} */ index) => data.patterns[data.choices[index]];
  const whole = hasDate && hasTime ? data.joints[jointFor(options)] : hasDate ? '{0}' : '{1}';
  /** @type {Options} */
  const fields = {};
  const pattern = whole
    .replace('{0}', () => patternAt(date))
    .replace('{1}', () => patternAt(DATES.length + time))
    .replace(/%(.)(.)/g, (/** @type {string[]} */ ...[, letter, width]) => {
      fields[FIELDS[letter]] =
        data.names[width.charCodeAt(0) - 97]?.split('|') ?? (width === '2' ? '2-digit' : 'numeric');
      fields.hourCycle ??= CYCLES[letter];
      return `{${FIELDS[letter]}}`;
    });
  return { pattern, fields };
}

module.exports = { recordedLayout };
