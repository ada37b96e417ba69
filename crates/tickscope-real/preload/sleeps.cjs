// The least that a clock can show after a sleep. Node's timers count whole milliseconds on another clock, so a sleep
// can measure up to 1 ms short.

const { now } = require('./points.cjs');

/**
 * @typedef {Record<string, number>} Readings By clock.
 * @typedef {{ least: Readings, cpuMs: number, hasSlept: boolean }} Task
 */

/** Work that takes this much processor time here may take next to none on a quick machine, once it is warm. */
const QUICK_MS = 5;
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

/** @type {{ value: number, until: number, isShort?: boolean } | undefined} What `Date` showed, and until when a quick machine would too. */
let still;

/** The last reading of `Date`, unless a timer has fired since, or more than quick work has been done. */
const stillReading = () => (still && now() < still.until ? still.value : undefined);

/** @param {Readings} least @param {boolean} hasSlept */
function know(least, hasSlept) {
  const own = { least, cpuMs: cpuMs(), hasSlept };
  task = own;
  afterThis(() => nextTick(() => task === own && (task = undefined)));
  for (const [clock, value] of Object.entries(least)) floors[clock] = Math.max(floors[clock] ?? 0, value);
}

const quickTask = () => (task && cpuMs() - task.cpuMs < QUICK_MS ? task : undefined);

/** Quick work after a short sleep sees the same millisecond. */
const staysShort = () => Boolean(still?.isShort);

/** @param {string} clock @param {number} value @param {boolean} isShort */
function noteReading(clock, value, isShort) {
  if (clock === 'Date' && (isShort || value !== still?.value))
    still = { value, until: now() + QUICK_MS, isShort };
  know({ ...quickTask()?.least, [clock]: value }, false);
}

/** Call it as a timer is set. @param {number} delay @returns {() => void} To call as that fires. */
function noteSleep(delay) {
  const least = Object.entries(quickTask()?.least ?? {}).map(([clock, value]) => [clock, value + delay]);
  return () => {
    if (still) still.until = 0;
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
