// The loop as a ring: its phases outside, and inside the microtasks that follow a callback in any of them.

import { byId, fill, formatMs, tint } from './dom.js';
import { isCheckpoint, trackName } from './queues.js';
import { partitionPoint } from './run.js';
import { say } from './words.js';

/** @import { Run, Scene, Step } from './run.js' */

const NODE_PHASES = ['timers', 'poll', 'check', 'close'];
const BROWSER_PHASES = [say('task'), say('frame'), say('paint'), say('idle')];
const PHASE_OF_TRACK = new Map([
  ['frame', say('frame')],
  ['rendering', say('paint')],
  ['idle', say('idle')],
]);

/** @param {Run} run */
export function ringPanel(run) {
  const isNode = run.host.startsWith('node');
  const phases = isNode ? NODE_PHASES : BROWSER_PHASES;
  const quarters = [...byId('ring').querySelectorAll('g')];
  for (const [index, label] of byId('ring').querySelectorAll('g text').entries()) fill(label, phases[index]);
  const callbacks = run.steps.filter((step) => !isCheckpoint(step.track));

  /** @param {Step} step */
  const phaseOf = (step) => (isNode ? step.phase : (PHASE_OF_TRACK.get(step.track) ?? say('task')));

  return {
    /** @param {Scene} scene */
    show({ step, timeMs }) {
      const owner =
        step && callbacks[partitionPoint(callbacks.length, (i) => callbacks[i].id <= step.id) - 1];
      const phase = owner && phaseOf(owner);
      for (const [index, quarter] of quarters.entries()) {
        tint(quarter, owner?.track ?? 'idle').classList.toggle('active', phases[index] === phase);
      }
      const inner = step && isCheckpoint(step.track) ? step.track : undefined;
      tint(byId('checkpoint'), inner ?? 'microtask').classList.toggle('active', inner !== undefined);
      fill(byId('clock'), timeMs < 10_000 ? formatMs(timeMs) : `${(timeMs / 1000).toFixed(1)} s`);
      fill(byId('draining'), inner && trackName(inner));
      byId('ring').ariaLabel = [formatMs(timeMs), phase && say('phase', { phase }), inner]
        .filter(Boolean)
        .join(', ');
    },
  };
}
