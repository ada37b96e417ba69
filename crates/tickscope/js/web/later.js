const loop = require('native:loop');

/**
 * Browsers finish an asynchronous read in a task, after `delay`; Node does so after a number of microtasks.
 * @typedef {{ ticks?: number, delay?: number, ordered?: boolean }} Wait
 */

/** Reads from memory finish in the order they began. */
const IN_MEMORY_LANE = 1;

/**
 * @param {string} label
 * @param {Wait} wait
 * @param {() => void} steps
 */
function later(label, { ticks, delay, ordered }, steps) {
  if (ticks === undefined) {
    loop.queueTask({ source: 'network', label, delay, lane: ordered ? IN_MEMORY_LANE : undefined }, steps);
    return;
  }
  const origin = loop.origin();
  /** @param {number} left */
  const tick = (left) => (left ? loop.queueMicrotask(label, () => tick(left - 1), origin) : steps());
  tick(ticks);
}

module.exports = { later };
