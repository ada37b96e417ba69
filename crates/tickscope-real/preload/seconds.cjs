// A new second or minute begins between two readings of `Date`. For one test the clock is set ahead, as if that had begun later.

const { now, planned, reach, running, stall } = require('./points.cjs');

/** How many of a test's readings are tried, in each of the two series. */
const MOST_READINGS = 40;
/** All readings; and those in the test's file or just after one, since an expected time is mostly read there. */
const SERIES = ['date', 'test'];
/** The longest stall that waits for the new second. `Limits::SECOND_MS` is the same. */
const WAIT_MS = 20;
/** A test may wait for the clock, and the chosen reading may never come. */
const MOST_WAITED_MS = 500;

/**
 * @typedef {import('./points.cjs').Caller} Caller
 * @typedef {object} State
 * @property {object | undefined} test
 * @property {number} began
 * @property {number} lastAt
 * @property {Caller} last
 * @property {Record<string, number>} counts By series.
 * @property {number} ahead
 * @property {number} waited How long the clock has stood just short of the second.
 * @property {number} boundary The real time of the new second, until the chosen reading has come.
 */

/** @type {State | undefined} */
let state;

const isMinute = () => planned('new-minute:0') !== undefined;

/** The plan's amount is how long after the first reading the second begins. @param {Caller} caller @param {number} date */
function begin(caller, date) {
  const amountsOf = (/** @type {string} */ series) =>
    Array.from({ length: MOST_READINGS }, (_, time) => planned(`second:${series}:${time}`));
  const amount = SERIES.flatMap(amountsOf).find((it) => it !== undefined);
  const first = {
    test: running(),
    began: now(),
    lastAt: now(),
    last: caller,
    waited: 0,
    counts: { date: 0, test: 0 },
  };
  if (amount === undefined) return { ...first, ahead: 0, boundary: Infinity };
  const boundary = date + Math.max(1, amount);
  const unit = isMinute() ? 60_000 : 1000;
  // The control has the same stall, and is further ahead, but its second begins with the first reading.
  const ahead = planned('same-second:0') === undefined ? unit - (boundary % unit) : 2 * unit - (date % unit);
  return { ...first, ahead, boundary };
}

/** @param {State} state @param {Caller} caller @param {() => number} read */
function reachSecond(state, caller, read) {
  const isNearTest = caller.isInTest || state.last.isInTest;
  const kind = isMinute() ? 'minute' : 'second';
  const details = { kind, elapsed: state.lastAt - state.began, margin: now() - state.lastAt };
  for (const series of isNearTest ? SERIES : ['date']) {
    if (state.counts[series]++ >= MOST_READINGS) continue;
    const isUnlikely = !caller.isOwn && !state.last.isOwn;
    const isIdle = isNearTest && series === 'date';
    const own = { ...details, isUnlikely, isIdle, isPromising: isNearTest };
    if (reach('second', { ...caller, place: series }, own, state.boundary < Infinity) === undefined) continue;
    stall(Math.min(Math.max(0, state.boundary + state.waited + 1 - read()), WAIT_MS));
    state.boundary = Infinity;
  }
}

/** Call it just before a reading. @param {Caller} caller @param {() => number} read */
function beforeDate(caller, read) {
  if (!state || state.test !== running()) state = begin(caller, read());
  else reachSecond(state, caller, read);
  [state.lastAt, state.last] = [now(), caller];
}

/**
 * What a reading shows. A run that is slower than the one which was measured must not reach the second too soon, so the
 * clock waits just short of it. It does so in the control too.
 * @param {number} date
 */
function shifted(date) {
  if (!state || state.test !== running()) return date;
  state.waited = Math.min(Math.max(state.waited, date + 1 - state.boundary), MOST_WAITED_MS);
  return date - state.waited + state.ahead;
}

module.exports = { beforeDate, shifted };
