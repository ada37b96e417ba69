// Stalls between two readings of the clock, sleeps that measure short, and a clock that seems to stand still.

const { types } = require('node:util');
const { stallIfLoading } = require('./loading.cjs');
const { meetsOtherClock } = require('./other-clocks.cjs');
const { callerOf, isFlooded, planned, reach, running, stall, wrap } = require('./points.cjs');
const { beforeDate, shifted } = require('./seconds.cjs');
const { noteReading, shortReading, staysShort, stillReading } = require('./sleeps.cjs');
const { soonest } = require('./timers.cjs');

/** React yields to other tasks once it has worked this long. */
const SLICE_MS = 5;
/** The next slice is the one that a stall has put off. Stalling that too would only starve React. */
let isRetry = false;

/** @param {string} clock @param {Function} wrapper @param {() => number} read */
function reading(clock, wrapper, read) {
  if (!running()) stallIfLoading(wrapper);
  if (isFlooded()) return clock === 'Date' ? shifted(read()) : read();
  const caller = callerOf(wrapper, false);
  if (caller?.via.endsWith('performWorkUntilDeadline')) return beginSlice(read);
  if (!caller) return read();
  if (clock === 'Date') {
    beforeDate(caller, read);
    return shifted(leastReading(clock, caller, read));
  }
  if (caller.isOwn) return leastReading(clock, caller, read);
  // React's scheduler measures its slices on this clock, so packages see it as it is.
  stall(reach('reading', caller, { isUnlikely: true }));
  const value = read();
  noteReading(clock, value, false, false);
  return value;
}

/**
 * Less than the real time, if the plan asks for a short sleep or a still clock.
 * @param {string} clock @param {import('./points.cjs').Caller} caller @param {() => number} read
 */
function leastReading(clock, caller, read) {
  const least = shortReading(clock);
  const isShort =
    reach('short-sleep', caller, { isIdle: least === undefined }, least !== undefined) !== undefined;
  stall(reach('reading', caller, { isUnlikely: !caller.isOwn }));
  const [last, place] = [stillReading(clock), clock.toLowerCase()];
  if (last !== undefined && caller.isOwn)
    reach('still', { ...caller, place }, { isUnlikely: clock !== 'Date' || meetsOtherClock() });
  const isStill = last !== undefined && (staysShort(clock) || planned(`still:${place}:0`) !== undefined);
  const value = isStill ? last : Math.min((isShort && least) || Infinity, read());
  noteReading(clock, value, isShort, isStill);
  return value;
}

/** A stall here uses up React's time slice, so a timer that is due runs before the render. @param {() => number} read */
function beginSlice(read) {
  const value = read();
  const timer = soonest((it) => it.delay <= SLICE_MS);
  const ms = timer && !isRetry ? reach('slice', timer.caller, { margin: SLICE_MS }) : undefined;
  isRetry = ms !== undefined;
  stall(ms);
  return value;
}

/** @param {any} global */
function watchClock(global) {
  const { Date: RealDate } = global;
  const dateNow = RealDate.now;
  wrap(RealDate, 'now', function read() {
    return reading('Date', read, dateNow);
  });
  wrap(global.performance, 'now', function read(real, self) {
    return reading('performance', read, () => real.call(self));
  });
  /** @type {(target: any, args: unknown[], newTarget: Function) => object} */
  const construct = (target, args, newTarget) =>
    Reflect.construct(target, args.length > 0 ? args : [reading('Date', construct, dateNow)], newTarget);
  global.Date = RealDate.prototype.constructor = new Proxy(RealDate, { construct });
  watchHrtime(global.process);
}

/** Jest copies `process` for each file, but not its functions. @param {any} process */
function watchHrtime(process) {
  /** @type {Parameters<typeof wrap>[2]} */
  const read = (real, self, args) => {
    const caller = callerOf(read, false);
    if (caller) stall(reach('reading', caller, { isUnlikely: !caller.isOwn }));
    return Reflect.apply(real, self, args);
  };
  if (!types.isProxy(process.hrtime?.bigint)) wrap(process.hrtime, 'bigint', read);
  if (!types.isProxy(process.hrtime)) wrap(process, 'hrtime', read);
}

module.exports = { watchClock };
