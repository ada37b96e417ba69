// A point is a place in a test where a slow machine could lose time. It has the same name in every run: its kind, the
// line that reached it, and which time that was. The plan says how many milliseconds to lose at which point.

const { basename } = require('node:path');
const { emit, job } = require('./job.cjs');

/**
 * @typedef {object} Caller
 * @property {string} place Its file and line.
 * @property {string} via The function that called that one.
 * @property {boolean} isOwn It is the project's code, and not a package's.
 * @property {boolean} [isInTest] It is in the test's file.
 * @property {{ stack?: string }} trace Formatted only if it is read.
 * @typedef {object} Details
 * @property {string} [kind] What it is reported as, if its id has another kind.
 * @property {number | { toJSON: () => number }} [margin] The stall that would change an order here.
 * @property {boolean} [isIdle] A delay here would change nothing in this run.
 * @property {boolean | { toJSON: () => boolean }} [isUnlikely] Only a thorough search tries it.
 * @property {boolean | { toJSON: () => boolean }} [isPromising] It is tried before the others of its kind.
 * @property {{ toJSON: () => number }} [slack] How much of a timer's delay the test's work left over.
 * @property {number} [elapsed] The time from the test's first reading of the clock to the one before this.
 * @property {number} [seed] One that failed in a survey.
 * @property {string} [label]
 * @property {string} [group] Answers of one group may overtake each other.
 * @property {object[]} [overtakers] The events that went ahead of it, once they have.
 * @property {Caller} [leak] Who began the work that an earlier test left behind.
 */

const MOST_POINTS = 400;
/** A line that is reached more often than this leaves half of the room to other lines. */
const MANY_VISITS = 40;
/** Of the unlikely points, so many are listed for one line, and for one test. */
const [MOST_VISITS, MOST_UNLIKELY] = [8, 200];
/** Stacks are slow to take, so of a loop that reads the clock only so many calls are watched: at first, and then in each ms. */
const [MOST_CALLS, CALLS_PER_MS] = [20_000, 5];
const RUNNER =
  /[\\/]node_modules[\\/](@?vitest|vite|vite-node|tinypool|@jest|jest-[a-z-]+|expect|mocha)[\\/]|^node:(?!internal\/fs\/streams)/;
const now = performance.now.bind(performance);
const cell = new Int32Array(new SharedArrayBuffer(4));

/** @type {{ file: string, test: string, plan: Record<number, number>, points: object[], calls: number, calledAt: number,
 *           unlikely: number, times: Map<string, number> } | undefined} */
let current;
/** @type {typeof current} The file as a whole has points both before its tests and after them. */
let whole;
/** @type {object | undefined} The last test that had a stall. */
let stalled;
/** @type {Record<number, number>} */
let lastPlan = {};

/** @param {string} file @param {string} test */
function begin(file, test) {
  lastPlan = job.plan?.[file] ?? {};
  if (test === '' && whole?.file === file) return void (current = whole);
  current = { file, test, plan: lastPlan, points: [], calls: 0, calledAt: 0, unlikely: 0, times: new Map() };
  if (test === '') whole = current;
}

function report() {
  if (current) emit('points', { file: current.file, test: current.test, points: current.points });
}

const leave = () => void (current = undefined);

function end() {
  report();
  leave();
}

// A delay may end the runner, and the log must still say which was made. Node skips `exit` if an error's handler throws.
process.on('exit', end).on('uncaughtExceptionMonitor', report);

/** The running test, as a value that is its alone. @returns {object | undefined} */
const running = () => current;

/** FNV-1a, as in `plan.rs`. @param {string} text */
function digest(text) {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash >>> 0;
}

/** @param {string} id */
const planned = (id) => current?.plan[digest(`${current.test}@${id}`)];

/** What is planned for the end of the last test's file. @param {string} id */
const plannedForFile = (id) => lastPlan[digest(`@${id}`)];

/** @param {object} trace @param {Function} [wrapper] */
function takeStack(trace, wrapper) {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 40;
  Error.captureStackTrace(trace, wrapper);
  Error.stackTraceLimit = stackTraceLimit;
}

/** For work that no line of the project calls for. @param {string} place @returns {Caller} */
const nobody = (place) => ({ place, via: '', isOwn: false, trace: { stack: undefined } });

/** Whether calls come too thick to be watched. */
function isFlooded() {
  if (!current || current.calls < MOST_CALLS) return false;
  const forgiven = Math.floor((now() - current.calledAt) * CALLS_PER_MS);
  if (forgiven > 0) [current.calls, current.calledAt] = [current.calls - forgiven, now()];
  return current.calls >= MOST_CALLS;
}

/** @param {Function} wrapper @returns {NodeJS.CallSite[]} */
function callSites(wrapper) {
  const { prepareStackTrace, stackTraceLimit } = Error;
  /** @type {any} */
  const raw = {};
  Error.prepareStackTrace = (_, sites) => sites;
  Error.stackTraceLimit = 8;
  Error.captureStackTrace(raw, wrapper);
  const sites = raw.stack;
  Error.prepareStackTrace = prepareStackTrace;
  Error.stackTraceLimit = stackTraceLimit;
  // V8 gives plain text while it is formatting another stack.
  return Array.isArray(sites) ? sites : [];
}

/** Who called `wrapper`, unless that is the runner, or no test is running. @param {Function} wrapper */
function callerOf(wrapper, withTrace = true) {
  if (!current || isFlooded()) return undefined;
  if (++current.calls === MOST_CALLS) current.calledAt = now();
  const [sites, trace] = [callSites(wrapper), {}];
  if (withTrace) takeStack(trace, wrapper);
  const isPassedOn = (/** @type {string} */ file) =>
    file.startsWith(__dirname) || file === 'node:internal/util' || file === 'node:child_process';
  const site = sites.find((it) => it.getFileName() && !isPassedOn(it.getFileName() ?? ''));
  const file = site?.getFileName();
  if (!site || !file || RUNNER.test(file)) return undefined;
  const name = basename(file).replace(/\?.*/, '');
  const place = `${name.replace(/[^\w.-]/g, '_')}:${site.getLineNumber()}`;
  const via = sites[sites.indexOf(site) + 1]?.getFunctionName() ?? '';
  return {
    place,
    via,
    isOwn: !/node_modules|^node:/.test(file),
    isInTest: name === basename(current.file),
    trace,
  };
}

/** Notes a point. @param {string} kind @param {Caller | undefined} caller @param {Details} details */
function reach(kind, caller, { isIdle, leak, ...details } = {}, mayApply = true) {
  if (!current) return undefined;
  const site = caller ? `${kind}:${caller.place}` : kind;
  const time = current.times.get(site) ?? 0;
  current.times.set(site, time + 1);
  const id = `${site}:${time}`;
  const ms = mayApply ? planned(id) : undefined;
  const point = { id, kind, time, ...details };
  // Formatting a stack may load source maps, which would add to the delay. So that waits until the test has ended.
  const toJSON = () => ({ ...point, ms, stack: caller?.trace.stack, leak: leak?.trace.stack });
  const hasRoom = details.isUnlikely
    ? time < MOST_VISITS && current.unlikely < MOST_UNLIKELY
    : current.points.length - current.unlikely < (time < MANY_VISITS ? MOST_POINTS : MOST_POINTS / 2);
  if (ms !== undefined) {
    if (caller && !('stack' in caller.trace)) takeStack(caller.trace);
    current.points.push({ toJSON });
  } else if (!isIdle && hasRoom) {
    current.points.push(point);
    if (details.isUnlikely) current.unlikely += 1;
  }
  return ms;
}

/** Stops the thread, as a busy machine does. @param {number | undefined} ms */
function stall(ms) {
  if (!ms) return;
  stalled = current;
  Atomics.wait(cell, 0, 0, ms);
}

const hasStalled = () => current !== undefined && stalled === current;

/**
 * Puts a proxy in place of a method, so that its name, its length and its symbols stay.
 * @param {any} owner @param {string} name @param {(real: any, self: any, args: any[]) => unknown} apply
 */
function wrap(owner, name, apply) {
  if (typeof owner?.[name] === 'function') Reflect.set(owner, name, new Proxy(owner[name], { apply }));
}

module.exports = {
  begin,
  callSites,
  callerOf,
  digest,
  end,
  hasStalled,
  isFlooded,
  leave,
  nobody,
  now,
  planned,
  plannedForFile,
  reach,
  running,
  stall,
  wrap,
};
