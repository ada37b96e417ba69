// The tracks: one for each queue or task source, in the order the page lists them. Any other source goes by its name.

import { say } from './words.js';

const TRACK_NAMES = new Map([
  ['script', say('track-script')],
  ['next-tick', 'nextTick'],
  ['microtask', say('track-microtasks')],
  ['user-interaction', say('track-input')],
  ['timer', say('track-timers')],
  ['network', say('track-network')],
  ['io', 'I/O'],
  ['immediate', say('track-immediates')],
  ['message', say('track-messages')],
  ['scheduler', say('track-scheduler')],
  ['dom-manipulation', say('track-dom')],
  ['close', say('track-close')],
  ['frame', say('track-frame')],
  ['rendering', say('track-rendering')],
  ['idle', say('track-idle')],
]);

/** @param {string} track A queue's name, and on a second line its worker's, if it has one. */
export function trackName(track) {
  const [queue, agent] = track.split('\n');
  const name = TRACK_NAMES.get(queue) ?? queue;
  return agent ? say('on-worker', { worker: agent, queue: name }) : name;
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
  const used = new Set(['script']);
  for (const { track } of run.steps) used.add(track);
  for (const { track } of run.entries) used.add(track);
  return [...new Set([...TRACK_NAMES.keys(), ...used])].filter((track) => used.has(track));
}
