// A test has the user's time zone. The engine's local time is UTC, so this shifts what goes into `Date` and comes out.
// https://tc39.es/ecma262/#sec-localtime

const { zonedDateTime } = require('native:intl');
const { defaults } = require('../intl/date-time-format.js');

const DAY = 86_400_000;
const FIELDS = 'FullYear Month Date Day Hours Minutes Seconds Milliseconds'.split(' ');
/** A date with no time is in UTC too. */
const STATES_ITS_ZONE =
  /^([+-]\d\d)?\d{4}(-\d\d){0,2}$|\b(UTC?|GMT|[ECMP][SD]T)\b|[\d ]Z\b|:[\d.]+ *([AP]M *)?[+-]\d/i;

/** @type {any} */
const global = globalThis;
/** @type {any} */
const UtcDate = global.Date;
const { getTime, setTime, toDateString, toTimeString, toString } = UtcDate.prototype;
const { parse } = UtcDate;

/** In milliseconds. @param {number} time */
function offsetAt(time) {
  if (!(Math.abs(time) <= 1e8 * DAY)) return NaN;
  return new (zonedDateTime())(BigInt(time) * 1_000_000n, defaults.timeZone).offsetNanoseconds / 1e6;
}

/** A local time that is skipped or repeated has the offset from before the change. @param {number} local */
function fromLocal(local) {
  const [before, after] = [offsetAt(local - DAY), offsetAt(local + DAY)];
  const fits = (/** @type {number} */ offset) => offsetAt(local - offset) === offset;
  return local - (fits(before) || !fits(after) ? before : after);
}

/** One whose UTC fields are the local fields of `date`. @param {unknown} date */
const shifted = (date) => new UtcDate(getTime.call(date) + offsetAt(getTime.call(date)));

/** @param {unknown} text */
const parseLocal = (text) => (STATES_ITS_ZONE.test(`${text}`) ? parse(text) : fromLocal(parse(text)));

/** DEVIATION: the zone goes by its id, and not by its long name. @param {Function} original */
const showing = (original) =>
  /** @this {unknown} */
  function () {
    const minutes = Math.trunc(offsetAt(getTime.call(this)) / 60_000);
    const digits = `${Math.trunc(Math.abs(minutes) / 60) * 100 + (Math.abs(minutes) % 60)}`.padStart(4, '0');
    const zone = `GMT${minutes < 0 ? '-' : '+'}${digits} (${defaults.timeZone})`;
    return original.call(shifted(this)).replace(/GMT.*/, zone);
  };

function shiftDates() {
  const { prototype } = UtcDate;
  for (const field of FIELDS) {
    const [get, set] = [prototype[`getUTC${field}`], prototype[`setUTC${field}`]];
    prototype[`get${field}`] = function () {
      return get.call(shifted(this));
    };
    if (!set) continue;
    prototype[`set${field}`] = function (/** @type {unknown[]} */ ...args) {
      return setTime.call(this, fromLocal(set.apply(shifted(this), args)));
    };
  }
  Object.assign(prototype, {
    toDateString: showing(toDateString),
    toTimeString: showing(toTimeString),
    toString: showing(toString),
    getTimezoneOffset() {
      return 0 - Math.trunc(offsetAt(getTime.call(this)) / 60_000);
    },
  });
  UtcDate.parse = parseLocal;
  global.Date = prototype.constructor = new Proxy(UtcDate, {
    apply: () => `${new UtcDate()}`,
    construct(_, args, newTarget) {
      if (args.length > 1) return Reflect.construct(UtcDate, [fromLocal(UtcDate.UTC(...args))], newTarget);
      return Reflect.construct(
        UtcDate,
        typeof args[0] === 'string' ? [parseLocal(args[0])] : args,
        newTarget,
      );
    },
  });
}

/** Returns whether there is such a zone. @param {string} zone */
function setTimeZone(zone) {
  try {
    defaults.timeZone = new (zonedDateTime())(0n, zone).timeZoneId;
  } catch {
    return false;
  }
  if (global.Date === UtcDate) shiftDates();
  return true;
}

module.exports = { setTimeZone };
