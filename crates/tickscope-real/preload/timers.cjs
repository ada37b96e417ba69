// Stalls around timers. A timer itself is never moved, so timers fire in Node's own order.

const promises = require('node:timers/promises');
const { callerOf, now, planned, reach, running, stall, wrap } = require('./points.cjs');
const { noteSleep } = require('./sleeps.cjs');

/**
 * @typedef {object} Timer
 * @property {number} delay
 * @property {() => void} fired
 * @property {number} due
 * @property {import('./points.cjs').Caller} caller
 * @property {object | undefined} test
 */

/** How many turns of the loop a fast machine gets through before a timer is due. */
const FAST_TURNS = 20;
const nextTurn = setImmediate;

/** @type {Map<unknown, Timer>} By handle. */
const pending = new Map();

/** The timer that is due first, of those that `accept` takes. @param {(timer: Timer) => boolean} accept */
function soonest(accept = () => true) {
  /** @type {Timer | undefined} */
  let first;
  for (const timer of pending.values())
    if (accept(timer) && !(first && first.due <= timer.due)) first = timer;
  return first;
}

/**
 * A stall before a timer is set lets a longer one fire first. A stall after it lets it fire before other work.
 * @template T @param {Timer['caller']} caller @param {unknown} wanted
 * @param {(timer: Timer) => T} set
 */
function setTimer(caller, wanted, set) {
  const delay = Math.max(1, Number(wanted) || 0);
  const rival = soonest((other) => other.delay > delay);
  const margin = rival && Math.max(0, rival.due - now() - delay);
  const leak = rival?.test === running() ? undefined : rival?.caller;
  const label = `${Number(wanted) || 0} ms`;
  stall(reach('before-timer', caller, { margin, isIdle: !rival, leak, label }));
  const timer = { delay, fired: noteSleep(Math.floor(delay)), due: now() + delay, caller, test: running() };
  const handle = set(timer);
  pending.set(handle, timer);
  stall(reach('after-timer', caller, { margin: delay, label }));
  return handle;
}

/** @param {number} turns @param {() => void} then */
function afterTurns(turns, then) {
  if (turns === 0) then();
  else nextTurn(afterTurns, turns - 1, then);
}

/** @param {any} global */
function watchTimers(global) {
  for (const name of ['setTimeout', 'setInterval']) {
    wrap(global, name, function set(real, self, args) {
      const [callback, delay, ...rest] = args;
      const caller = typeof callback === 'function' ? callerOf(set) : undefined;
      if (!caller) return Reflect.apply(real, self, args);
      /** @type {unknown} */
      const handle = setTimer(caller, delay, (timer) => {
        /** @this {unknown} @param {unknown[]} values */
        function fire(...values) {
          const turns = planned('fast:0') === undefined ? 0 : FAST_TURNS;
          afterTurns(turns, () => {
            if (turns > 0 && !pending.has(handle)) return;
            if (name === 'setInterval') timer.due = now() + timer.delay;
            else pending.delete(handle);
            timer.fired();
            callback.apply(this, values);
          });
        }
        return Reflect.apply(real, self, [fire, delay, ...rest]);
      });
      return handle;
    });
  }
  for (const name of ['clearTimeout', 'clearInterval']) {
    wrap(global, name, (real, self, args) => (pending.delete(args[0]), Reflect.apply(real, self, args)));
  }
}

function watchTimerPromises() {
  wrap(promises, 'setTimeout', function set(real, self, args) {
    const caller = callerOf(set);
    if (!caller) return Reflect.apply(real, self, args);
    return setTimer(caller, args[0], (timer) => {
      /** @type {Promise<unknown>} */
      const sleep = Reflect.apply(real, self, args);
      const ended = sleep.finally(() => {
        pending.delete(ended);
        timer.fired();
      });
      return ended;
    });
  });
}

/** The details of a point at which a timer that a test left behind may fire. */
function leftBehind() {
  const timer = soonest();
  return { isIdle: !timer, margin: timer && Math.max(0, timer.due - now()), leak: timer?.caller };
}

module.exports = {
  forgetTimers: () => pending.clear(),
  leftBehind,
  soonest,
  watchTimerPromises,
  watchTimers,
};
