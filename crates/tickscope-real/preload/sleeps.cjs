// The least that a clock can show after a sleep. Node's timers count whole milliseconds on another clock, so a sleep
// can measure up to 1 ms short.
//
// A series is one clock's readings by the project's code, or by one file of a package.

const { now } = require('./points.cjs');

/** @typedef {{ least: number, cpuMs: number, hasSlept: boolean }} Known */

/** Work that takes this much processor time here may take next to none on a quick machine, once it is warm. */
const QUICK_MS = 5;
/** How many times sooner it is done there. */
const QUICK_TIMES = 1000;
const { cpuUsage, nextTick } = process;
const afterThis = queueMicrotask;

/** @type {Map<string, Known>} What is known within the running task, by series. */
const task = new Map();
/** @type {Record<string, number>} No series goes back behind what it has shown, or behind a timer that has fired. */
const floors = {};
/** @type {Record<string, { value: number, at: number, isShort: boolean }>} What each series showed, and when. */
const shown = {};

const isWhole = (/** @type {string} */ series) => series.startsWith('Date');

function cpuMs() {
  const { user, system } = cpuUsage();
  return (user + system) / 1000;
}

/** What a quick machine would show, unless a timer has fired or more than quick work has been done. @param {string} series */
function stillReading(series) {
  const since = now() - shown[series]?.at;
  if (!(since < QUICK_MS)) return undefined;
  return shown[series].value + (isWhole(series) ? 0 : since / QUICK_TIMES);
}

/** @param {string} series @param {number} least @param {boolean} hasSlept */
function know(series, least, hasSlept) {
  const known = { least, cpuMs: cpuMs(), hasSlept };
  task.set(series, known);
  afterThis(() => nextTick(() => task.get(series) === known && task.delete(series)));
  floors[series] = Math.max(floors[series] ?? 0, least);
}

const isRecent = (/** @type {Known} */ known) => cpuMs() - known.cpuMs < QUICK_MS;

/** Quick work after a short sleep sees the same millisecond. @param {string} series */
const staysShort = (series) => isWhole(series) && shown[series]?.isShort;

/** @param {string} series @param {number} value @param {boolean} isShort @param {boolean} isStill */
function noteReading(series, value, isShort, isStill) {
  if (isShort || (!isStill && value !== shown[series]?.value)) shown[series] = { value, at: now(), isShort };
  know(series, value, false);
}

/** Call it as a timer is set. @param {number} delay @returns {() => void} To call as that fires. */
function noteSleep(delay) {
  const recent = [...task].filter(([, known]) => isRecent(known));
  return () => {
    for (const reading of Object.values(shown)) reading.at = -Infinity;
    for (const [series, { least }] of recent) know(series, least + delay, true);
  };
}

/** Nothing, unless only sleeps and quick work lie between the last reading and now. @param {string} series */
function shortReading(series) {
  const known = task.get(series);
  if (!known?.hasSlept || !isRecent(known) || known.least < floors[series]) return undefined;
  return known.least - (isWhole(series) ? 1 : 0.5);
}

module.exports = { noteReading, noteSleep, shortReading, staysShort, stillReading };
