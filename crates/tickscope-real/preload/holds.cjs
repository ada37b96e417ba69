// Holds one piece of work back until another of its group has overtaken it, or its time is up.

const { now, planned, running } = require('./points.cjs');

const [later, cancel, nextTurn] = [setTimeout, clearTimeout, setImmediate];

const { cpuUsage } = process;
const { eventLoopUtilization } = require('node:perf_hooks').performance;
const MOST_STRETCH = 5;

const idleMs = () => eventLoopUtilization().idle;

/** Time spent working or waiting. It leaves out what other processes take, so that load hides no race. */
function ownTime() {
  const { user, system } = cpuUsage();
  return (user + system) / 1000 + idleMs();
}

/** @type {Map<string, { released: Promise<void>, release: () => void, test?: object }>} */
const held = new Map();

/** Two holds could make up for each other, so a test's take turns. One that an earlier test left is in no one's way. */
const isNothingSlow = () => ['io', 'spawn'].every((it) => !held.has(it) || held.get(it)?.test !== running());

/** @param {number} ms @param {() => void} then @returns {() => void} What cancels it. */
function afterOwnTime(ms, then) {
  const [began, latest] = [ownTime(), now() + ms * MOST_STRETCH];
  const check = () => {
    const left = Math.min(ms - (ownTime() - began), latest - now());
    if (left < 1) then();
    else timer = later(check, left);
  };
  let timer = later(check, ms);
  return () => cancel(timer);
}

/** @param {string} group @param {number} ms @returns {Promise<void>} */
function hold(group, ms) {
  /** @type {() => void} */
  let resolve;
  /** @type {Promise<void>} */
  const released = new Promise((done) => (resolve = done));
  const release = () => {
    stopWaiting();
    if (held.get(group)?.released === released) held.delete(group);
    resolve();
  };
  const stopWaiting = afterOwnTime(ms, release);
  held.set(group, { released, release, test: running() });
  return released;
}

/** What follows from the overtaking work runs first. @param {string} group */
function overtake(group) {
  const waiting = held.get(group);
  if (waiting && planned('whole-holds:0') === undefined) nextTurn(waiting.release);
}

/** @param {number} ms @returns {Promise<void>} */
const sleep = (ms) => new Promise((done) => (ms > 0 ? later(done, ms) : nextTurn(done)));

module.exports = { afterOwnTime, held, hold, idleMs, isNothingSlow, overtake, sleep };
