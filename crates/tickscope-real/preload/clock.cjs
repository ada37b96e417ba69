// Stalls between two readings of the clock, sleeps that measure short, and a clock that seems to stand still.

const { types } = require('node:util');
const { stallIfLoading } = require('./loading.cjs');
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
    return shifted((caller.isOwn ? ownReading : packageReading)(clock, caller, read));
  }
  if (caller.isOwn) return ownReading(clock, caller, read);
  stall(reach('reading', caller, { isUnlikely: true }));
  return read();
}

/** @param {string} clock @param {import('./points.cjs').Caller} caller @param {() => number} read */
function packageReading(clock, caller, read) {
  const series = `${clock} ${caller.place.split(':')[0]}`;
  const short = plannedShortReading(series, caller);
  stall(reach('reading', caller, { isUnlikely: true }));
  const value = Math.min(short ?? Infinity, read());
  noteReading(series, value, short !== undefined, false);
  return value;
}

/** @param {string} clock @param {import('./points.cjs').Caller} caller @param {() => number} read */
function ownReading(clock, caller, read) {
  const short = plannedShortReading(clock, caller);
  stall(reach('reading', caller));
  const [last, place] = [stillReading(clock), clock.toLowerCase()];
  if (last !== undefined) reach('still', { ...caller, place }, { isUnlikely: clock !== 'Date' });
  const isStill = last !== undefined && (staysShort(clock) || planned(`still:${place}:0`) !== undefined);
  const value = isStill ? last : Math.min(short ?? Infinity, read());
  noteReading(clock, value, short !== undefined, isStill);
  return value;
}

/** The least that a sleep can measure here, if the plan asks for that. @param {string} series @param {import('./points.cjs').Caller} caller */
function plannedShortReading(series, caller) {
  const short = shortReading(series);
  const ms = reach('short-sleep', caller, { isIdle: short === undefined }, short !== undefined);
  return ms === undefined ? undefined : short;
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
