// The reader's place as it stands in an address: `4` for a step, `4.2` for its second moment, or `end`.

import { stepAt } from './run.js';

/** @import { Run } from './run.js' */

/**
 * @param {Run} run
 * @param {string} place `race` is the first of the two events that raced.
 */
export function readPlace(run, place) {
  if (place === 'race') return run.flags.find(({ sort }) => sort === 'race')?.at ?? 0;
  const [, id = 0, offset = 0] = /^(\d+)(?:\.(\d+))?$/.exec(place) ?? [];
  const step = place === 'end' ? undefined : run.steps[Number(id)];
  return step ? Math.min(step.last, step.first + Number(offset)) : run.end;
}

/**
 * @param {Run} run
 * @param {number} at
 */
export function writePlace(run, at) {
  const step = at < run.end ? stepAt(run, at) : undefined;
  const offset = step && at > step.first ? `.${at - step.first}` : '';
  return `${step?.id ?? 'end'}${offset}`;
}
