// A timer that a test leaves behind fires during a later test here, but a quicker machine ends the file first.

const { now, plannedForFile, running } = require('./points.cjs');

/** @typedef {import('./timers.cjs').Timer} Timer */

/** How many times sooner that machine does the later tests' work. It can't shorten their sleeps. */
const QUICK_TIMES = 4;
const [later, nextTurn] = [setTimeout, setImmediate];

/** @type {Timer[]} Those that have fired after their tests. */
let fired = [];
/** @type {Set<() => void>} What fires each of those that are put off. */
const waiting = new Set();
let hasClosed = false;

/** @param {Timer} timer @param {number} idealNow */
const couldBePending = (timer, idealNow) =>
  timer.idealDue > idealNow && now() < timer.due + timer.delay * (QUICK_TIMES - 1);

/**
 * Puts `fire` off for as long as that machine would, if the plan says so.
 * @param {Timer} timer @param {() => number} idealNow @param {() => void} fire
 */
function onceDue(timer, idealNow, fire) {
  if (timer.test === running() || hasClosed || !couldBePending(timer, idealNow())) return fire();
  if (plannedForFile('outliving:0') === undefined) return (fired.push(timer), fire());
  waiting.add(fire);
  return void later(() => waiting.delete(fire) && onceDue(timer, idealNow, fire), 1);
}

/** A timer that has fired, and that such a machine would still have set. @param {number} idealNow */
const firedTooSoon = (idealNow) => fired.find((timer) => couldBePending(timer, idealNow));

const open = () => void ([fired, hasClosed] = [[], false]);

/** Call it as the window closes. The timers are due just then, since the worker may not live for another turn. */
function close() {
  hasClosed = true;
  for (const fire of waiting) nextTurn(fire);
  waiting.clear();
}

module.exports = { close, firedTooSoon, onceDue, open };
