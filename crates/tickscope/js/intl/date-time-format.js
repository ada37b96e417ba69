// https://tc39.es/ecma402/#datetimeformat-objects
// Boa's ignores most widths and `hour12`, so it is used only where `date-patterns.js` has nothing.

/** @import { Options } from './locales.js' */
const { zonedDateTime } = require('native:intl');
const { midnight } = require('../hosts/profile.js');
const { isName, patternFor } = require('./date-patterns.js');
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

/** A test has the user's zone. */
const defaults = { timeZone: 'UTC' };

const KINDS = {
  date: { named: ['weekday', 'year', 'month', 'day'], usual: ['year', 'month', 'day'] },
  time: {
    named: ['dayPeriod', 'hour', 'minute', 'second', 'fractionalSecondDigits'],
    usual: ['hour', 'minute', 'second'],
  },
};
const SHOWN = [...KINDS.date.named, ...KINDS.time.named, 'era', 'timeZoneName', 'dateStyle', 'timeStyle'];
const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);
const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
/** @type {Record<string, string[]>} */
const ERAS = { long: ['Before Christ', 'Anno Domini'], short: ['BC', 'AD'], narrow: ['B', 'A'] };
/** @type {Record<string, number | undefined>} */
const NAME_LENGTHS = { short: 3, narrow: 1 };

/**
 * @param {Options | undefined} options
 * @param {('date' | 'time')[]} shown What is added if nothing of the `wanted` kinds is named.
 */
function withDefaults(options = {}, shown, wanted = shown) {
  const names = ['dateStyle', 'timeStyle', ...wanted.flatMap((kind) => KINDS[kind].named)];
  if (names.some((name) => options[name] !== undefined)) return options;
  return {
    ...options,
    ...Object.fromEntries(shown.flatMap((kind) => KINDS[kind].usual).map((name) => [name, 'numeric'])),
  };
}

/** @type {(time: number, zone: string) => { offsetNanoseconds: number, timeZoneId: string }} */
function inZone(time, zone) {
  try {
    return new (zonedDateTime())(BigInt(time) * 1_000_000n, zone);
  } catch {
    throw new RangeError(`Invalid time zone specified: ${zone}`);
  }
}

/** @type {(value: number, width: string) => string} */
const digits = (value, width) => (width === '2-digit' ? `${value % 100}`.padStart(2, '0') : `${value}`);

/** @type {(zone: string, minutes: number, width: string) => string} */
function zoneName(zone, minutes, width) {
  if (zone === 'UTC' && (width === 'short' || width === 'long'))
    return width === 'long' ? 'Coordinated Universal Time' : zone;
  if (width !== 'shortOffset') approximate('the names of time zones');
  const rest = Math.abs(minutes) % 60;
  return `GMT${minutes < 0 ? '-' : '+'}${Math.trunc(Math.abs(minutes) / 60)}${rest ? `:${rest}` : ''}`;
}

class DateTimeFormat {
  /** @type {Options} */
  #options;
  #layout;
  #fallback;
  /** @type {((date?: Date | number) => string) | undefined} */
  #format;

  /** @param {any} locales @param {Options} [given] */
  constructor(locales, given = {}) {
    const options = withDefaults(given, ['date'], ['date', 'time']);
    const timeZone =
      options.timeZone === undefined ? defaults.timeZone : inZone(0, `${options.timeZone}`).timeZoneId;
    this.#fallback = new engine.DateTimeFormat(withDefault(locales), { ...options, timeZone });
    const { locale: chosen, calendar, numberingSystem } = this.#fallback.resolvedOptions();
    const locale = asRequested(locales, chosen);
    const hour12 = options.hour12 ?? (options.hourCycle && ['h11', 'h12'].includes(options.hourCycle));
    const shown = Object.fromEntries(
      SHOWN.filter((name) => options[name] !== undefined).map((name) => [name, options[name]]),
    );
    const isUsual = calendar === 'gregory' && numberingSystem === 'latn';
    this.#layout = isUsual ? patternFor(locale, { ...shown, hour12 }) : undefined;
    const fields = this.#layout?.fields ?? {};
    const usesTwelve = () => patternFor(locale, { hour: 'numeric' })?.fields.hourCycle === 'h12';
    const startsAt24 =
      options.hour12 === false ? midnight === 24 && usesTwelve() : options.hourCycle === 'h24';
    if (fields.hour && startsAt24) fields.hourCycle = 'h24';
    if (fields.hour && options.hour12 === undefined && options.hourCycle === 'h11') fields.hourCycle = 'h11';
    const cycle = fields.hour && { hourCycle: fields.hourCycle, hour12: fields.hourCycle < 'h23' };
    this.#options = { locale, calendar, numberingSystem, timeZone, ...cycle, ...shown };
  }

  get format() {
    return (this.#format ??= (date) => joinParts(this.#parts(date)));
  }

  /** @param {Date | number} [date] */
  formatToParts(date) {
    if (!this.#layout) unsupported(`formatToParts with these options in ${this.#options.locale}`);
    return this.#parts(date);
  }

  formatRange() {
    unsupported('Intl.DateTimeFormat.prototype.formatRange');
  }

  resolvedOptions() {
    return { ...this.#options };
  }

  /** @param {Date | number} date */
  #parts(date = Date.now()) {
    const time = new Date(+date).getTime();
    if (Number.isNaN(time)) throw new RangeError('Invalid time value');
    const { locale, timeZone } = this.#options;
    if (!this.#layout) {
      approximate(`some forms of date in ${locale}`);
      return [{ type: 'literal', value: this.#fallback.format(time).replaceAll('\u202f', ' ') }];
    }
    const offset = timeZone === 'UTC' ? 0 : inZone(time, timeZone).offsetNanoseconds / 1e6;
    const { pattern, fields } = this.#layout;
    const local = new Date(time + offset);
    return fill(pattern, (type) => {
      const value =
        type === 'timeZoneName'
          ? zoneName(timeZone, offset / 60_000, fields[type])
          : field(local, type, fields);
      return [{ type, value }];
    });
  }
}

/** @type {(date: Date, type: string, fields: Options) => string} */
function field(date, type, fields) {
  const [width, year, hour] = [fields[type], date.getUTCFullYear(), date.getUTCHours()];
  if (Array.isArray(width)) {
    const period = Math.floor((hour * width.length) / 24);
    return width[type === 'weekday' ? date.getUTCDay() : type === 'month' ? date.getUTCMonth() : period];
  }
  switch (type) {
    case 'weekday':
      return WEEKDAYS[date.getUTCDay()].slice(0, NAME_LENGTHS[width]);
    case 'year':
      return digits(year > 0 ? year : 1 - year, width);
    case 'era':
      return ERAS[width][year > 0 ? 1 : 0];
    case 'month':
      return isName(width)
        ? MONTHS[date.getUTCMonth()].slice(0, NAME_LENGTHS[width])
        : digits(date.getUTCMonth() + 1, width);
    case 'day':
      return digits(date.getUTCDate(), width);
    case 'hour':
      return digits(
        /** @type {Options} */ ({ h11: hour % 12, h12: hour % 12 || 12, h23: hour, h24: hour || 24 })[
          fields.hourCycle
        ],
        width,
      );
    case 'minute':
      return digits(date.getUTCMinutes(), width);
    case 'second':
      return digits(date.getUTCSeconds(), width);
    case 'fractionalSecond':
      return `${date.getUTCMilliseconds()}`.padStart(3, '0').slice(0, fields.fractionalSecondDigits);
    default:
      return hour < 12 ? 'AM' : 'PM';
  }
}

module.exports = {
  DateTimeFormat: defineService(DateTimeFormat, engine.DateTimeFormat),
  defaults,
  withDefaults,
};
