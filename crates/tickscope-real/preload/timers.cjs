// Stalls around timers. No timer fires early, or in an order that Node can't give.

const { Socket } = require('node:net');
const timers = require('node:timers');
const promises = require('node:timers/promises');
const { callerOf, hasStalled, nobody, now, planned, reach, running, stall, wrap } = require('./points.cjs');
const { types } = require('node:util');
const { idleMs } = require('./holds.cjs');
const { makeLate } = require('./lateness.cjs');
const outliving = require('./outliving.cjs');
const { noteSleep } = require('./sleeps.cjs');

/**
 * @typedef {object} Timer
 * @property {number} delay
 * @property {() => void} fired
 * @property {number} due
 * @property {number} idealDue When it would be due if code took no time.
 * @property {boolean} [isCleared]
 * @property {number} [lead] How much later the next timer was due, when this one fired.
 * @property {number} [slack] The time that it had left when it was cleared, or how long the loop was idle before it fired.
 * @property {import('./points.cjs').Caller} caller
 * @property {object | undefined} test
 */

/** How many turns of the loop a fast machine gets through before a timer is due. */
const FAST_TURNS = 20;
/** How long it waits for the thread pool, beside those turns. */
const POOL_MS = 50;
/** A timer that is this much overdue was cleared in some way that we didn't see. */
const LOST_MS = 200;
/** Timers that are due so close together mostly fire in one turn of the loop. */
const TOGETHER_MS = 5;
/** How long before a timer is due the stall for its firing begins. */
const AHEAD_MS = 3;
/** No delay of ours outlasts a longer one, such as the 5 s that Node's own agent sets. */
const LONGEST_SOCKET_LIMIT_MS = 1000;
const [later, nextTurn] = [setTimeout, setImmediate];

/** @type {Map<unknown, Timer>} By handle. */
const pending = new Map();
let idealNow = 0;

/** The timer that is due first, of those that `accept` takes. @param {(timer: Timer) => boolean} accept */
function soonest(accept = () => true) {
  /** @type {Timer | undefined} */
  let first;
  for (const timer of pending.values())
    if (accept(timer) && !(first && first.due <= timer.due)) first = timer;
  return first;
}

/**
 * A stall before a timer is set lets a longer one fire first, or parts it from one that it would fire together with.
 * A stall after it lets it fire before other work.
 * @template T @param {Timer['caller']} caller @param {unknown} wanted
 * @param {(timer: Timer) => T} set
 */
function setTimer(caller, wanted, set) {
  const delay = Math.max(1, Number(wanted) || 0);
  const due = now() + delay;
  const isTogether = (/** @type {Timer} */ other) =>
    delay > TOGETHER_MS && Math.abs(other.due - due) < TOGETHER_MS;
  const rival = soonest((other) => other.delay > delay || isTogether(other));
  const margin = rival && Math.max(0, rival.due - due);
  const leak = rival?.test === running() ? undefined : rival?.caller;
  const label = `${Number(wanted) || 0} ms`;
  stall(reach('before-timer', caller, { margin, isIdle: !rival, leak, label }));
  const [slept, idle] = [noteSleep(Math.floor(delay)), idleMs()];
  /** @type {Timer} */
  const timer = {
    delay,
    fired() {
      timer.slack ??= idleMs() - idle;
      noteLead(timer);
      slept();
    },
    due: now() + delay,
    idealDue: idealNow + delay,
    caller,
    test: running(),
  };
  makeLate(timer);
  stallBeforeFiring(timer, label);
  const handle = set(timer);
  pending.set(handle, timer);
  const slack = { toJSON: () => timer.slack ?? timer.due - now() };
  stall(reach('after-timer', caller, { margin: delay, slack, label }));
  return handle;
}

/**
 * A stall just before a timer fires lets the next one fire in the same turn, ahead of the work that the first begins.
 * Node reads its clock as that turn starts, so the stall must come in the turn before.
 * @param {Timer} timer @param {string} label
 */
function stallBeforeFiring(timer, label) {
  if (timer.delay <= TOGETHER_MS) return;
  const margin = { toJSON: () => Math.min((timer.lead ?? Infinity) + AHEAD_MS, Number.MAX_SAFE_INTEGER) };
  const ms = reach('firing', timer.caller, { margin, label });
  if (ms) later(() => timer.isCleared || stall(ms), timer.delay - AHEAD_MS).unref();
}

/** @param {Timer} timer */
function noteLead(timer) {
  if (timer.delay <= TOGETHER_MS || timer.lead !== undefined) return;
  const next = soonest((it) => it !== timer && it.test === timer.test);
  if (next) timer.lead = Math.max(0, next.due - timer.due);
}

/** Calls `fire` once the timer's turn has come. @param {Timer} timer @param {() => void} fire */
function inTurn(timer, fire) {
  if (planned('fast:0') !== undefined) return afterQuickWork(() => inIdealTurn(timer, fire));
  // Node runs all the due timers of one length together. So after a stall, a new short timer may go ahead of an overdue
  // longer one, or not, by whether the machine gets to it within its own length. Here it doesn't.
  const isAhead = hasStalled() && soonest((other) => other.delay > timer.delay && other.due + 1 < timer.due);
  return afterTurns(isAhead ? 1 : 0, fire);
}

/** @param {Timer} timer @param {() => void} fire */
const onceInTurn = (timer, fire) =>
  outliving.onceDue(
    timer,
    () => idealNow,
    () => inTurn(timer, fire),
  );

/** The order of a machine on which code takes no time. @param {Timer} timer @param {() => void} fire */
function inIdealTurn(timer, fire) {
  const goesFirst = (/** @type {Timer} */ it) =>
    it.test === timer.test && it.idealDue < timer.idealDue && now() < it.due + LOST_MS;
  if (soonest(goesFirst)) later(() => afterQuickWork(() => inIdealTurn(timer, fire)), 1);
  else fire();
}

/** Quick work includes the thread pool's, such as looking up `localhost`. @param {() => void} then */
function afterQuickWork(then, until = now() + POOL_MS) {
  afterTurns(FAST_TURNS, () => {
    const isBusy = process.getActiveResourcesInfo().some((name) => /Req|Connect/.test(name));
    if (isBusy && now() < until) later(afterQuickWork, 1, then, until);
    else afterTurns(FAST_TURNS, then);
  });
}

/** @param {number} turns @param {() => void} then */
function afterTurns(turns, then) {
  if (turns === 0) then();
  else nextTurn(afterTurns, turns - 1, then);
}

/** Fake timers that advance by themselves do so in a real interval. @param {Function} callback */
const fakeClock = ({ name }) =>
  running() && name.endsWith('doIntervalFlush') ? nobody('fake-clock') : undefined;

/** A stall here lets a timer fire in the middle of a chain of immediates. @param {any} owner */
function watchImmediates(owner) {
  wrap(owner, 'setImmediate', function set(real, self, args) {
    const timer = soonest((it) => it.test === running());
    const caller = timer && callerOf(set, false);
    if (caller) stall(reach('turn', caller, { margin: Math.max(0, timer.due - now()), isUnlikely: true }));
    return Reflect.apply(real, self, args);
  });
}

/** Node keeps this timer to itself, so it has only a stall. @param {any} global */
function watchSignals(global) {
  // Jest's files share Node's own class.
  if (types.isProxy(global.AbortSignal?.timeout)) return;
  wrap(global.AbortSignal, 'timeout', function set(real, self, args) {
    const [signal, caller] = [Reflect.apply(real, self, args), callerOf(set)];
    if (caller) stall(reach('after-timer', caller, { margin: Number(args[0]), label: `${args[0]} ms` }));
    return signal;
  });
}

/** The same goes for a socket's limit on silence. */
function watchSocketLimits() {
  wrap(Socket.prototype, 'setTimeout', function set(real, self, args) {
    const [socket, [ms]] = [Reflect.apply(real, self, args), args];
    if (!(ms > 0 && ms <= LONGEST_SOCKET_LIMIT_MS)) return socket;
    const caller = { ...(callerOf(set) ?? nobody('socket')), place: 'socket' };
    stall(reach('after-timer', caller, { margin: ms, label: `${ms} ms` }));
    return socket;
  });
}

/** @param {any} global */
function watchTimers(global) {
  watchSignals(global);
  watchTimerFunctions(global);
}

/** @param {any} owner */
function watchTimerFunctions(owner) {
  watchImmediates(owner);
  for (const name of ['setTimeout', 'setInterval']) {
    wrap(owner, name, function set(real, self, args) {
      const [callback, delay, ...rest] = args;
      const caller = typeof callback === 'function' ? (callerOf(set) ?? fakeClock(callback)) : undefined;
      if (!caller) return Reflect.apply(real, self, args);
      /** @type {unknown} */
      const handle = setTimer(caller, delay, (timer) => {
        /** @this {unknown} @param {unknown[]} values */
        function fire(...values) {
          const turn = name === 'setTimeout' ? onceInTurn : inTurn;
          turn(timer, () => {
            if (timer.isCleared) return;
            if (timer.test === running()) idealNow = Math.max(idealNow, timer.idealDue);
            if (name === 'setInterval') {
              [timer.due, timer.idealDue] = [now() + timer.delay, idealNow + timer.delay];
              makeLate(timer);
            } else pending.delete(handle);
            if (name === 'setInterval' && caller?.isOwn && timer.test === running())
              stall(reach('tick', caller, { margin: timer.delay, label: `${timer.delay} ms` }));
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
    wrap(owner, name, (real, self, args) => {
      const timer = pending.get(args[0]);
      if (timer) [timer.isCleared, timer.slack] = [true, timer.slack ?? timer.due - now()];
      pending.delete(args[0]);
      return Reflect.apply(real, self, args);
    });
  }
}

function watchTimerModules() {
  watchTimerFunctions(timers);
  watchSocketLimits();
  wrap(promises, 'setTimeout', function set(real, self, args) {
    const caller = callerOf(set);
    if (!caller) return Reflect.apply(real, self, args);
    return setTimer(caller, args[0], (timer) => {
      /** @type {Promise<unknown>} */
      const sleep = Reflect.apply(real, self, args);
      const ended = sleep.finally(() => {
        pending.delete(ended);
        idealNow = Math.max(idealNow, timer.idealDue);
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

/** The same for the end of the file, on a quicker machine. */
function leftBehindIfQuick() {
  const timer = outliving.firedTooSoon(idealNow);
  return timer ? { margin: 0, leak: timer.caller } : leftBehind();
}

module.exports = {
  forgetTimers: () => pending.clear(),
  leftBehind,
  leftBehindIfQuick,
  soonest,
  watchTimerModules,
  watchTimers,
};
