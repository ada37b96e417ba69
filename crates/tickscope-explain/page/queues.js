// The tracks: one for each queue or task source, in the order the page lists them. Any other source goes by its name.

import { say } from './words.js';

const TRACK_NAMES = new Map([
  ['script', say('trackScript')],
  ['next-tick', 'nextTick'],
  ['microtask', say('trackMicrotasks')],
  ['user-interaction', say('trackInput')],
  ['timer', say('trackTimers')],
  ['network', say('trackNetwork')],
  ['io', 'I/O'],
  ['immediate', say('trackImmediates')],
  ['message', say('trackMessages')],
  ['scheduler', say('trackScheduler')],
  ['dom-manipulation', say('trackDom')],
  ['close', say('trackClose')],
  ['frame', say('trackFrame')],
  ['rendering', say('trackRendering')],
  ['idle', say('trackIdle')],
]);

/** @param {string} track A queue's name, and on a second line its worker's, if it has one. */
export function trackName(track) {
  const [queue, agent] = track.split('\n');
  return [agent, TRACK_NAMES.get(queue) ?? queue].filter(Boolean).join(': ');
}

/**
 * Whether a track is emptied after every callback, instead of waiting for a turn of the loop.
 * @param {string} track
 */
export const isCheckpoint = (track) => /^(microtask|next-tick)$/m.test(track);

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
