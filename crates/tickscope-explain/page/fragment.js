// The reader's place as a URL fragment: `#step=4`, `#step=4.2` for its second moment, `#step=end`, and `&quiz`.

import { stepAt } from './run.js';

/** @import { Run } from './run.js' */

/**
 * @param {Run} run
 * @param {string} fragment
 */
export function readFragment(run, fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  const place = fields.get('step') ?? '';
  const [, id = 0, offset = 0] = /^(\d+)(?:\.(\d+))?$/.exec(place) ?? [];
  const step = place === 'end' ? undefined : run.steps[Number(id)];
  const at = step ? Math.min(step.last, step.first + Number(offset)) : run.end;
  return { at, quiz: fields.has('quiz') };
}

/**
 * @param {Run} run
 * @param {number} at
 * @param {boolean} quiz
 */
export function writeFragment(run, at, quiz) {
  const step = at < run.end ? stepAt(run, at) : undefined;
  const offset = step && at > step.first ? `.${at - step.first}` : '';
  return `#step=${step?.id ?? 'end'}${offset}${quiz ? '&quiz' : ''}`;
}
