// Each of a test's timers is a little late, as on a machine that is slow throughout. That adds up along a chain.

const { now, planned, running, stall } = require('./points.cjs');

/** The most that a test loses in this way. `Limits::LATENESS_MS` is the same. */
const MOST_LOST_MS = 100;
const [later, { nextTick }] = [setTimeout, process];

/** @type {{ test: object | undefined, lost: number }} */
let account = { test: undefined, lost: 0 };

/** Stops the thread until `time`, but for no more than `most`. @param {number} time @param {number} most */
function loseUntil(time, most) {
  const ms = Math.min(time - now(), most, MOST_LOST_MS - account.lost);
  if (ms <= 0) return;
  account.lost += ms;
  stall(ms);
}

/**
 * Call it just before Node's timer is set, or set again. Node runs timers of one length in the order that they were set,
 * so ours holds the thread just ahead of that one, and no timer changes its place.
 * @param {import('./timers.cjs').Timer} timer
 */
function makeLate(timer) {
  const jitter = timer.test === running() ? planned('late:0') : undefined;
  if (!jitter) return;
  if (account.test !== timer.test) account = { test: timer.test, lost: 0 };
  const { due } = timer;
  later(() => timer.isCleared || loseUntil(due + jitter, jitter), timer.delay).unref();
  // The next task is late too, so a short timer is due by then.
  if (timer.delay < jitter) nextTick(loseUntil, due + 1, jitter);
}

module.exports = { makeLate };
