// The present step in words, and the chain of causes that led to it.

import { byId, element, fill, formatCount, jump, prose, tint } from './dom.js';

/** @import { Run, Scene, Step } from './run.js' */

const NEAREST_CAUSES = 4;

/** @param {Step} step */
function causeLink(step) {
  const number = element('b', '', String(step.id));
  const link = jump(
    step.first,
    'cause',
    number,
    step.label,
    step.site && element('small', '', step.site.caption),
  );
  return element('li', '', tint(link, step.lane));
}

/**
 * The causes from the script on. A long chain skips its middle, which is one click away.
 * @param {Step[]} causes
 */
function causeLinks(causes) {
  const skipped = causes.length - NEAREST_CAUSES - 1;
  if (skipped < 2) return causes.map(causeLink).toReversed();
  const more = jump(causes[NEAREST_CAUSES].first, 'cause more', `${formatCount(skipped)} more`);
  const nearest = causes.slice(0, NEAREST_CAUSES).map(causeLink).toReversed();
  return [causeLink(causes[causes.length - 1]), element('li', '', more), ...nearest];
}

/** @param {Run} run */
export function storyPanel(run) {
  /** @type {Step | undefined | null} */
  let headed = null;

  /** @param {Scene} scene */
  function head({ step, causes }) {
    headed = step;
    tint(byId('story'), step?.lane ?? 'idle');
    fill(byId('kind'), step?.kind ?? 'end');
    fill(byId('label'), step?.label ?? 'The run is over');
    fill(byId('detail'), [step?.site?.caption, step?.detail].filter(Boolean).join(' · '));

    const list = byId('causes');
    const hadFocus = list.contains(document.activeElement);
    fill(list, ...causeLinks(causes));
    list.scrollLeft = list.scrollWidth;
    if (hadFocus) list.lastElementChild?.querySelector('button')?.focus();
  }

  return {
    /** @param {Scene} scene */
    show(scene) {
      if (scene.step !== headed) head(scene);
      const print = run.prints[scene.printed - 1];
      fill(
        byId('sentence'),
        scene.step && !scene.running && element('b', '', 'Why next? '),
        ...prose(run.sentenceAt(scene.at)),
        print?.at === scene.at && element('samp', '', print.text),
      );
    },
  };
}
