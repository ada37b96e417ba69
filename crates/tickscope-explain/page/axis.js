// The timeline's two axes. By time, waits have their true length. By order, every step has room.

import { formatCount } from './dom.js';
import { partitionPoint, stepAt } from './run.js';
import { say } from './words.js';

/** @import { Run, Step } from './run.js' */

/**
 * @typedef {object} Axis
 * @property {number} length
 * @property {number} finest The shortest stretch worth zooming to.
 * @property {(at: number) => number} ofMoment
 * @property {(ms: number) => number} ofTime
 * @property {(step: Step) => [from: number, to: number]} ofStep
 * @property {(position: number) => number} momentAt
 * @property {(from: number, to: number, most: number) => [position: number, caption: string][]} ticks
 */

/**
 * At most `most` round numbers in a range, at least `least` apart.
 * @param {number} from
 * @param {number} to
 * @param {number} most
 * @param {number} least
 */
function roundNumbers(from, to, most, least) {
  const rough = Math.max(least, (to - from) / most);
  const power = 10 ** Math.floor(Math.log10(rough));
  const gap = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.ceil(from / gap);
  return Array.from({ length: Math.floor(to / gap) - first + 1 }, (_, index) => (first + index) * gap);
}

/**
 * @param {Run} run
 * @returns {Axis}
 */
export function timeAxis(run) {
  return {
    length: Math.max(1, run.timeAt(run.end)),
    finest: 0.5,
    ofMoment: run.timeAt,
    ofTime: (ms) => ms,
    ofStep: (step) => [step.startMs, step.endMs],
    momentAt(ms) {
      const after = partitionPoint(run.end, (at) => run.timeAt(at) < ms);
      return after > 0 && ms - run.timeAt(after - 1) < run.timeAt(after) - ms ? after - 1 : after;
    },
    ticks: (from, to, most) => roundNumbers(from, to, most, 0.1).map((ms) => [ms, `${formatCount(ms)} ms`]),
  };
}

/**
 * Each step is one unit wide, and its moments share that.
 * @param {Run} run
 * @returns {Axis}
 */
export function orderAxis(run) {
  /** @param {number} at */
  function ofMoment(at) {
    const step = stepAt(run, at);
    return step ? step.id + (at - step.first) / (step.last + 1 - step.first) : run.steps.length;
  }
  return {
    length: Math.max(1, run.steps.length),
    finest: 4,
    ofMoment,
    ofTime: (ms) => ofMoment(partitionPoint(run.end, (at) => run.timeAt(at) < ms)),
    ofStep: (step) => [step.id, step.id + 1],
    momentAt: (position) => Math.max(0, partitionPoint(run.end + 1, (at) => ofMoment(at) <= position) - 1),
    ticks: (from, to, most) =>
      roundNumbers(from, to, most, 1).map((id) => [id, say('step', { step: run.steps[id]?.number ?? id })]),
  };
}
