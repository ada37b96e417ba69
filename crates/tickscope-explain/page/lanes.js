// The lanes: one for each queue or task source, in the order the page lists them.

const LANE_NAMES = new Map([
  ['script', 'script'],
  ['next-tick', 'nextTick'],
  ['microtask', 'microtasks'],
  ['user-interaction', 'input'],
  ['timer', 'timers'],
  ['network', 'network'],
  ['io', 'I/O'],
  ['immediate', 'immediates'],
  ['message', 'messages'],
  ['scheduler', 'scheduler'],
  ['dom-manipulation', 'DOM tasks'],
  ['close', 'close'],
  ['frame', 'frame callbacks'],
  ['rendering', 'rendering'],
  ['idle', 'idle'],
]);

/** @param {string} lane */
export const laneName = (lane) => LANE_NAMES.get(lane) ?? lane;

/**
 * Whether a lane is emptied after every callback, instead of waiting for a turn of the loop.
 * @param {string} lane
 */
export const isCheckpoint = (lane) => lane === 'microtask' || lane === 'next-tick';

/**
 * The lanes that a run uses. An embedder's own sources come last.
 * @param {import('./run.js').Run} run
 */
export function lanesOf(run) {
  const used = new Set(['microtask']);
  for (const { lane } of run.steps) used.add(lane);
  for (const { lane } of run.entries) used.add(lane);
  return [...new Set([...LANE_NAMES.keys(), ...used])].filter((lane) => used.has(lane));
}
