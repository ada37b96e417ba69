// The values of date and time fields: https://html.spec.whatwg.org/#dates-and-times

const DAY = 86_400_000;
const TIME = /^([01]\d|2[0-3]):([0-5]\d)(?::([0-5]\d(?:\.\d{1,3})?))?$/;

/** @type {(milliseconds: number) => string} */
const toIso = (milliseconds) => new Date(milliseconds).toISOString();

/** @type {(text: string) => number} */
function readDate(text) {
  const time = /^\d{4}-\d\d-\d\d$/.test(text) ? Date.parse(text) : NaN;
  return !Number.isNaN(time) && toIso(time).startsWith(text) ? time : NaN;
}

/** @type {(text: string) => number} */
function readTime(text) {
  const [, hours, minutes, seconds = 0] = TIME.exec(text) ?? [];
  return Math.round(((+hours * 60 + +minutes) * 60 + +seconds) * 1000);
}

/** @type {(time: number) => string} */
const writeTime = (time) =>
  toIso(time)
    .slice(11, 23)
    .replace(/(:00)?\.000$/, '');

/** @type {(time: number) => number} The Monday of its week. 1 January 1970 was a Thursday. */
const mondayOf = (time) => (Math.floor((time / DAY + 3) / 7) * 7 - 3) * DAY;

/** @type {(time: number) => string} A week belongs to the year of its Thursday. */
function writeWeek(time) {
  const year = toIso(mondayOf(time) + 3 * DAY).slice(0, 4);
  const week = (mondayOf(time) - mondayOf(readDate(`${year}-01-04`))) / (7 * DAY) + 1;
  return `${year}-W${`${week}`.padStart(2, '0')}`;
}

/** @type {(text: string) => number} */
function readWeek(text) {
  const [, year, week] = /^(\d{4})-W(\d\d)$/.exec(text) ?? [];
  const time = mondayOf(readDate(`${year}-01-04`)) + (+week - 1) * 7 * DAY;
  return !Number.isNaN(time) && writeWeek(time) === text ? time : NaN;
}

/**
 * Each type's value as a number, which is NaN for a malformed one, and back; and what a `step` of 1 stands for.
 * @type {Map<string, { read: (text: string) => number, write: (number: number) => string, unit: number }>}
 */
const DATE_TYPES = new Map([
  ['date', { read: readDate, write: (time) => toIso(time).slice(0, 10), unit: DAY }],
  ['time', { read: readTime, write: writeTime, unit: 1000 }],
  ['week', { read: readWeek, write: writeWeek, unit: 7 * DAY }],
  [
    'month',
    {
      read: (text) =>
        Number.isNaN(readDate(`${text}-01`)) ? NaN : (+text.slice(0, 4) - 1970) * 12 + +text.slice(5) - 1,
      write: (months) => toIso(Date.UTC(1970, months)).slice(0, 7),
      unit: 1,
    },
  ],
  [
    'datetime-local',
    {
      read: (text) =>
        /^.{10}[T ]/.test(text) ? readDate(text.slice(0, 10)) + readTime(text.slice(11)) : NaN,
      write: (time) => `${toIso(time).slice(0, 10)}T${writeTime(time)}`,
      unit: 1000,
    },
  ],
]);

module.exports = { DATE_TYPES };
