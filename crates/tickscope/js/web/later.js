const loop = require('native:loop');

/**
 * Browsers finish an asynchronous read in a task, after `delay`; Node does so after a number of microtasks.
 * @typedef {{ ticks?: number, delay?: number, ordered?: boolean, maxDelay?: number, wait?: 'io' | 'blob' }} Wait
 */

/** Reads from memory finish in the order they began. */
const IN_MEMORY_LANE = 1;

/**
 * @param {string} label
 * @param {Wait} wait
 * @param {() => void} steps
 */
function later(label, { ticks, ordered, ...time }, steps) {
  if (ticks === undefined) {
    loop.queueTask({ source: 'network', label, ...time, lane: ordered ? IN_MEMORY_LANE : undefined }, steps);
    return;
  }
  const origin = loop.origin();
  /** @param {number} left */
  const tick = (left) => (left ? loop.queueMicrotask(label, () => tick(left - 1), origin) : steps());
  tick(ticks);
}

/** How long the browser may take to hand over a blob: 20 ms, and 1 ms more for each 100 kB. */
const blobTime = (/** @type {number} */ size) =>
  /** @type {const} */ ({ maxDelay: 20 + size / 100_000, wait: 'blob' });

module.exports = { blobTime, later };
