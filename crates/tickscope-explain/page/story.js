// The present step in words, and the chain of causes that led to it.

import { byId, element, fill, jump, prose, tint } from './dom.js';
import { say } from './words.js';

/** @import { Run, Scene, Step } from './run.js' */

const NEAREST_CAUSES = 6;
const CAUSES_UNFOLDED = 300;

/**
 * A step as a link, after the input that it listens to.
 * @param {Step} step
 */
function causeLinks({ number, first, label, site, track, input }) {
  const link = jump(
    first,
    'cause',
    element('b', '', String(number)),
    label,
    site && element('small', '', site.caption),
  );
  const press =
    input && jump(input.left - 1, 'cause input', input.label, element('small', '', input.site?.caption));
  return [press, link].flatMap((button) => (button ? element('li', '', tint(button, track)) : []));
}

/**
 * The causes from the script on. A long chain folds its middle, which a click opens.
 * @param {Step[]} causes
 * @param {number} nearest
 * @param {() => void} unfold
 */
function chain(causes, nearest, unfold) {
  const skipped = causes.length - nearest - 1;
  if (skipped < 2) return causes.toReversed().flatMap(causeLinks);
  const more = element('button', 'cause more', say('more', { count: skipped }));
  more.addEventListener('click', unfold);
  const rest = causes.slice(0, nearest).toReversed().flatMap(causeLinks);
  return [...causeLinks(causes[causes.length - 1]), element('li', '', more), ...rest];
}

/** @param {Run} run */
export function storyPanel(run) {
  /** @type {Step | undefined | null} */
  let headed = null;

  /** @param {Scene} scene */
  function head({ step, causes }) {
    headed = step;
    tint(byId('story'), step?.track ?? 'idle');
    fill(byId('kind'), step?.kind ?? say('end'));
    fill(byId('label'), step?.label ?? say('run-is-over'));
    fill(byId('detail'), [step?.site?.caption, step?.detail].filter(Boolean).join(' · '));
    showCauses(causes, NEAREST_CAUSES);
  }

  /**
   * @param {Step[]} causes
   * @param {number} nearest
   */
  function showCauses(causes, nearest) {
    const list = byId('causes');
    const hadFocus = list.contains(document.activeElement);
    fill(list, ...chain(causes, nearest, () => showCauses(causes, nearest + CAUSES_UNFOLDED)));
    if (hadFocus) list.lastElementChild?.querySelector('button')?.focus({ preventScroll: true });
  }

  return {
    /** @param {Scene} scene */
    show(scene) {
      if (scene.step !== headed) head(scene);
      const print = run.prints[scene.printed - 1];
      fill(
        byId('sentence'),
        scene.step && !scene.running && element('b', '', `${say('why-next')} `),
        ...prose(run.sentenceAt(scene.at)),
        print?.at === scene.at && element('samp', '', print.text),
      );
    },
  };
}
