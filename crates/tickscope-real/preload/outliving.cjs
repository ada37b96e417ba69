// A timer that a test leaves behind fires during a later test here, but a quicker machine ends the file first.

const { now, plannedForFile, running } = require('./points.cjs');

/** @typedef {import('./timers.cjs').Timer} Timer */

/** How many times sooner that machine does the later tests' work. It can't shorten their sleeps. */
const QUICK_TIMES = 4;
const later = setTimeout;

/** @type {Timer[]} Those that have fired after their tests. */
let fired = [];
let hasClosed = false;

/** @param {Timer} timer @param {number} idealNow */
const couldBePending = (timer, idealNow) =>
  timer.idealDue > idealNow && now() < timer.due + timer.delay * (QUICK_TIMES - 1);

/** Puts `fire` off for as long as that machine would, if the plan says so. @param {Timer} timer @param {() => number} idealNow @param {() => void} fire */
function onceDue(timer, idealNow, fire) {
  if (timer.test === running() || hasClosed || !couldBePending(timer, idealNow())) return fire();
  if (plannedForFile('outliving:0') !== undefined) return void later(onceDue, 1, timer, idealNow, fire);
  fired.push(timer);
  return fire();
}

/** A timer that has fired, and that such a machine would still have set. @param {number} idealNow */
const firedTooSoon = (idealNow) => fired.find((timer) => couldBePending(timer, idealNow));

/** @param {boolean} isClosed Whether the window has closed, or a new file has begun. */
const reset = (isClosed) => void ([fired, hasClosed] = [[], isClosed]);

module.exports = { firedTooSoon, onceDue, reset };
