// How the fields of a date are arranged: every choice of them for American English, and the usual ones elsewhere.

/** @import { Options } from './locales.js' */
const { isAmerican } = require('./locales.js');

/** @typedef {{ pattern: string, fields: Options }} Layout A field has its width, or its list of names. */

/** @type {Record<string, Options>} */
const DATE_STYLES = {
  full: { weekday: 'long', month: 'long', day: 'numeric', year: 'numeric' },
  long: { month: 'long', day: 'numeric', year: 'numeric' },
  medium: { month: 'short', day: 'numeric', year: 'numeric' },
  short: { month: 'numeric', day: 'numeric', year: '2-digit' },
};
const CLOCK = { hour: 'numeric', minute: '2-digit' };
/** @type {Record<string, Options>} */
const TIME_STYLES = {
  full: { ...CLOCK, second: '2-digit', timeZoneName: 'long' },
  long: { ...CLOCK, second: '2-digit', timeZoneName: 'short' },
  medium: { ...CLOCK, second: '2-digit' },
  short: CLOCK,
};

/** @param {string | undefined} width */
const isName = (width) => width === 'long' || width === 'short' || width === 'narrow';

/** @type {(fields: Options, names: string[], joint: string) => string} */
const list = (fields, names, joint) =>
  names
    .filter((name) => fields[name])
    .map((name) => `{${name}}`)
    .join(joint);

/** @param {Options} fields */
function americanDate(fields) {
  const { weekday, month, day, year } = fields;
  if (weekday && day && !month && !year) return '{day} {weekday}';
  let date = list(fields, ['month', 'day', 'year'], '/');
  if (isName(month)) date = list(fields, ['month', 'day'], ' ') + (year ? `${day ? ',' : ''} {year}` : '');
  return [weekday && '{weekday}', date].filter(Boolean).join(', ');
}

/** @param {Options} fields It gets the widths that a clock has whatever is asked. */
function clock(fields) {
  const { hour, minute, second, fractionalSecondDigits, hour12 } = fields;
  if (minute && (hour || second)) fields.minute = '2-digit';
  if (second && (hour || minute)) fields.second = '2-digit';
  const time =
    list(fields, ['hour', 'minute', 'second'], ':') + (fractionalSecondDigits ? '.{fractionalSecond}' : '');
  return hour && hour12 ? `${time} {dayPeriod}` : time;
}

/** @type {(date: string, joint: string, time: string, fields: Options) => string} */
function combine(date, joint, time, { timeZoneName }) {
  const zoned = timeZoneName ? `${time} {timeZoneName}`.trimStart() : time;
  return date && zoned ? date + joint + zoned : date || zoned;
}

/** @type {(locale: string, options: Options) => Layout | undefined} Undefined if there is none for these options. */
function patternFor(locale, options) {
  const hasEraOfYear = options.year && options.month && options.day && isAmerican(locale);
  if ((options.era && !hasEraOfYear) || options.dayPeriod) return undefined;
  if (!isAmerican(locale)) return require('./recorded-dates.js').recordedLayout(locale, options);
  const fields = { ...options, ...DATE_STYLES[options.dateStyle], ...TIME_STYLES[options.timeStyle] };
  if (fields.hour && !(fields.hour12 ??= true)) fields.hour = '2-digit';
  if (fields.hour) fields.hourCycle = fields.hour12 ? 'h12' : 'h23';
  const date = americanDate(fields) + (fields.era ? ' {era}' : '');
  const joint = date === '{weekday}' ? ' ' : fields.month === 'long' ? ' at ' : ', ';
  return { pattern: combine(date, joint, clock(fields), fields), fields };
}

module.exports = { isName, patternFor };
