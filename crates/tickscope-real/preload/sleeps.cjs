// The least that a clock can show after a sleep. Node's timers count whole milliseconds on another clock, so a sleep
// can measure up to 1 ms short.

const { now } = require('./points.cjs');

/**
 * @typedef {Record<string, number>} Readings By clock.
 * @typedef {{ least: Readings, cpuMs: number, hasSlept: boolean }} Task
 */

/** Work that takes this much processor time here may take next to none on a quick machine, once it is warm. */
const QUICK_MS = 5;
/** How many times sooner it is done there. */
const QUICK_TIMES = 1000;
const { cpuUsage, nextTick } = process;
const afterThis = queueMicrotask;

/** @type {Task | undefined} What is known within the running task. */
let task;
/** @type {Readings} No clock goes back behind what it has shown, or behind a timer that has fired. */
const floors = {};

function cpuMs() {
  const { user, system } = cpuUsage();
  return (user + system) / 1000;
}

/** @type {Record<string, { value: number, at: number, isShort: boolean }>} What each clock showed, and when. */
const shown = {};

/** What a quick machine's clock would show, unless a timer has fired or more than quick work has been done. @param {string} clock */
function stillReading(clock) {
  const since = now() - shown[clock]?.at;
  if (!(since < QUICK_MS)) return undefined;
  return shown[clock].value + (clock === 'Date' ? 0 : since / QUICK_TIMES);
}

/** @param {Readings} least @param {boolean} hasSlept */
function know(least, hasSlept) {
  const own = { least, cpuMs: cpuMs(), hasSlept };
  task = own;
  afterThis(() => nextTick(() => task === own && (task = undefined)));
  for (const [clock, value] of Object.entries(least)) floors[clock] = Math.max(floors[clock] ?? 0, value);
}

const quickTask = () => (task && cpuMs() - task.cpuMs < QUICK_MS ? task : undefined);

/** Quick work after a short sleep sees the same millisecond. @param {string} clock */
const staysShort = (clock) => clock === 'Date' && shown.Date?.isShort;

/** @param {string} clock @param {number} value @param {boolean} isShort @param {boolean} isStill */
function noteReading(clock, value, isShort, isStill) {
  if (isShort || (!isStill && value !== shown[clock]?.value)) shown[clock] = { value, at: now(), isShort };
  know({ ...quickTask()?.least, [clock]: value }, false);
}

/** Call it as a timer is set. @param {number} delay @returns {() => void} To call as that fires. */
function noteSleep(delay) {
  const least = Object.entries(quickTask()?.least ?? {}).map(([clock, value]) => [clock, value + delay]);
  return () => {
    for (const reading of Object.values(shown)) reading.at = -Infinity;
    if (least.length > 0) know(Object.fromEntries(least), true);
  };
}

/** Nothing, unless only sleeps and quick work lie between the last reading and now. @param {string} clock */
function shortReading(clock) {
  const known = quickTask();
  if (!known?.hasSlept || !(known.least[clock] >= floors[clock])) return undefined;
  return known.least[clock] - (clock === 'Date' ? 1 : 0.5);
}

module.exports = { noteReading, noteSleep, shortReading, staysShort, stillReading };
