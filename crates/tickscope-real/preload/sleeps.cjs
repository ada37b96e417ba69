// The least that a clock can show after a sleep. Node's timers count whole milliseconds on another clock, so a sleep
// can measure up to 1 ms short.
//
// The project and its packages share each clock, and may compare their readings. So no reading is behind another's.

const { now } = require('./points.cjs');

/** @typedef {{ least: number, cpuMs: number, hasSlept: boolean }} Known */

/** Work that takes this much processor time here may take next to none on a quick machine, once it is warm. */
const QUICK_MS = 5;
/** How many times sooner it is done there. */
const QUICK_TIMES = 1000;
const { cpuUsage, nextTick } = process;
const afterThis = queueMicrotask;

/** @type {Map<string, Known>} What is known within the running task, by clock. */
const task = new Map();
/** @type {Record<string, number>} No clock goes back behind what it has shown, or behind a timer that has fired. */
const floors = {};
/** @type {Record<string, { value: number, at: number, isShort: boolean }>} What each clock showed, and when. */
const shown = {};

const isWhole = (/** @type {string} */ clock) => clock === 'Date';

function cpuMs() {
  const { user, system } = cpuUsage();
  return (user + system) / 1000;
}

/** What a quick machine would show, unless a timer has fired or more than quick work has been done. @param {string} clock */
function stillReading(clock) {
  const since = now() - shown[clock]?.at;
  if (!(since < QUICK_MS)) return undefined;
  return shown[clock].value + (isWhole(clock) ? 0 : since / QUICK_TIMES);
}

/** @param {string} clock @param {number} least @param {boolean} hasSlept */
function know(clock, least, hasSlept) {
  const known = { least, cpuMs: cpuMs(), hasSlept };
  task.set(clock, known);
  afterThis(() => nextTick(() => task.get(clock) === known && task.delete(clock)));
  floors[clock] = Math.max(floors[clock] ?? 0, least);
}

const isRecent = (/** @type {Known} */ known) => cpuMs() - known.cpuMs < QUICK_MS;

/** Quick work after a short sleep sees the same millisecond. @param {string} clock */
const staysShort = (clock) => isWhole(clock) && shown[clock]?.isShort;

/** @param {string} clock @param {number} value @param {boolean} isShort @param {boolean} isStill */
function noteReading(clock, value, isShort, isStill) {
  if (isShort || (!isStill && value !== shown[clock]?.value)) shown[clock] = { value, at: now(), isShort };
  know(clock, value, false);
}

/** Call it as a timer is set. @param {number} delay @returns {() => void} To call as that fires. */
function noteSleep(delay) {
  const recent = [...task].filter(([, known]) => isRecent(known));
  return () => {
    for (const reading of Object.values(shown)) reading.at = -Infinity;
    for (const [clock, { least }] of recent) know(clock, least + delay, true);
  };
}

/** Nothing, unless only sleeps and quick work lie between the last reading and now. @param {string} clock */
function shortReading(clock) {
  const known = task.get(clock);
  if (!known?.hasSlept || !isRecent(known) || known.least < floors[clock]) return undefined;
  return known.least - (isWhole(clock) ? 1 : 0.5);
}

module.exports = { noteReading, noteSleep, shortReading, staysShort, stillReading };
