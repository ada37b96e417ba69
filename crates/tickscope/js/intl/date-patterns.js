// How the fields of a date are arranged: every choice of them for American English, and numbers alone for a few more.

/** @import { Options } from './locales.js' */
const { isAmerican, lookUp } = require('./locales.js');

/** @type {Record<string, { date: string, pads?: true, joint: string, padsHour?: true } | undefined>} */
const NUMERIC = {
  'en-GB': { date: '{day}/{month}/{year}', pads: true, joint: ', ', padsHour: true },
  'zh-CN': { date: '{year}/{month}/{day}', joint: ' ', padsHour: true },
  'ja-JP': { date: '{year}/{month}/{day}', joint: ' ' },
  'de-DE': { date: '{day}.{month}.{year}', joint: ', ', padsHour: true },
  'fr-FR': { date: '{day}/{month}/{year}', pads: true, joint: ' ', padsHour: true },
  'es-ES': { date: '{day}/{month}/{year}', joint: ', ' },
  'pt-BR': { date: '{day}/{month}/{year}', pads: true, joint: ', ', padsHour: true },
  'ru-RU': { date: '{day}.{month}.{year}', pads: true, joint: ', ', padsHour: true },
};
/** @type {Record<string, string>} */
const HOME = { zh: 'CN', ja: 'JP', de: 'DE', fr: 'FR', es: 'ES', pt: 'BR', ru: 'RU' };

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

/**
 * Undefined if no pattern here is for these options.
 * @type {(locale: string, options: Options) => { pattern: string, fields: Options } | undefined}
 */
function patternFor(locale, options) {
  if (options.era || options.dayPeriod) return undefined;
  if (isAmerican(locale)) {
    const fields = { ...options, ...DATE_STYLES[options.dateStyle], ...TIME_STYLES[options.timeStyle] };
    if (fields.hour && !(fields.hour12 ??= true)) fields.hour = '2-digit';
    const date = americanDate(fields);
    const joint = date === '{weekday}' ? ' ' : fields.month === 'long' ? ' at ' : ', ';
    return { pattern: combine(date, joint, clock(fields), fields), fields };
  }
  const fields = { ...options };
  const layout = lookUp(NUMERIC, HOME[locale] ? `${locale}-${HOME[locale]}` : locale);
  const dateFields = [fields.year, fields.month, fields.day].filter(Boolean).length;
  const needsWords = ['weekday', 'dateStyle', 'timeStyle', 'timeZoneName', 'hour12'].some(
    (name) => fields[name],
  );
  if (!layout || needsWords || isName(fields.month) || dateFields % 3 || !fields.hour !== !fields.minute)
    return undefined;
  if (dateFields && layout.pads) fields.day = fields.month = '2-digit';
  if (fields.hour && layout.padsHour) fields.hour = '2-digit';
  return { pattern: combine(dateFields ? layout.date : '', layout.joint, clock(fields), fields), fields };
}

module.exports = { isName, patternFor };
