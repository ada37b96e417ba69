// A new second begins between two readings of `Date`. For one test the clock is set ahead, as if it had begun later.

const { now, planned, reach, running, stall } = require('./points.cjs');

/** How many of a test's readings are tried. */
const MOST_READINGS = 40;
/** The longest stall that waits for the new second. `Limits::SECOND_MS` is the same. */
const WAIT_MS = 20;

/**
 * @type {{ test: object | undefined, began: number, last: number, wasOwn: boolean, count: number, ahead: number,
 *          chosen?: number, boundary?: number } | undefined}
 */
let state;

/** The plan's amount is how long after the first reading the second begins. @param {number} date */
function begin(date) {
  const times = Array.from({ length: MOST_READINGS }, (_, time) => planned(`second:date:${time}`));
  const chosen = times.findIndex((it) => it !== undefined);
  const first = { test: running(), began: now(), last: now(), wasOwn: false, count: 0, ahead: 0 };
  if (chosen < 0) return first;
  const boundary = date + (times[chosen] ?? 0);
  // The control has the same stall, and is further ahead, but its second begins with the first reading.
  const ahead = planned('same-second:0') === undefined ? 1000 - (boundary % 1000) : 2000 - (date % 1000);
  return { ...first, chosen, boundary, ahead };
}

/** How far ahead the clock is. @param {import('./points.cjs').Caller} caller @param {() => number} read */
function aheadFor(caller, read) {
  if (!state || state.test !== running()) state = begin(read());
  else if (state.count < MOST_READINGS) {
    const details = {
      elapsed: state.last - state.began,
      margin: now() - state.last,
      isUnlikely: !caller.isOwn && !state.wasOwn,
    };
    if (reach('second', { ...caller, place: 'date' }, details, state.count++ === state.chosen) !== undefined)
      stall(Math.min(Math.max(0, (state.boundary ?? 0) + 1 - read()), WAIT_MS));
  }
  [state.last, state.wasOwn] = [now(), caller.isOwn];
  return state.ahead;
}

module.exports = { aheadFor };
