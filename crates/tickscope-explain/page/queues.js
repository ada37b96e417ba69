// The tracks: one for each queue or task source, in the order the page lists them. Any other source goes by its name.

const TRACK_NAMES = new Map([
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

/** @param {string} track */
export const trackName = (track) => TRACK_NAMES.get(track) ?? track;

/**
 * Whether a track is emptied after every callback, instead of waiting for a turn of the loop.
 * @param {string} track
 */
export const isCheckpoint = (track) => track === 'microtask' || track === 'next-tick';

/**
 * The tracks that a run uses. Sources that aren't listed come last.
 * @param {import('./run.js').Run} run
 */
export function tracksOf(run) {
  const used = new Set(['microtask']);
  for (const { track } of run.steps) used.add(track);
  for (const { track } of run.entries) used.add(track);
  return [...new Set([...TRACK_NAMES.keys(), ...used])].filter((track) => used.has(track));
}
