// The promises that the program has made: each with its name, its state and value, and who waits for it.

import { byId, element, fill, hidePanelOf, reveal } from './dom.js';
import { partitionPoint } from './run.js';
import { say } from './words.js';

/** @import { Run, Scene } from './run.js' */

const PROMISES_SHOWN = 16;

/** @param {Run} run */
export function promisesPanel(run) {
  const pane = byId('promises');
  hidePanelOf(pane, run.promises.length === 0);
  const waitersOf = Map.groupBy(run.entries, (entry) => entry.promise);

  /**
   * @param {Run['promises'][number]} promise
   * @param {number} at
   */
  function draw({ id, name, site, made, settled, state, value }, at) {
    const isPending = at < settled;
    const now = isPending || !state ? 'pending' : state;
    const waiters = (waitersOf.get(id) ?? []).filter((entry) => entry.born <= at && at < entry.queued);
    const waiting = waiters
      .map((entry) => `${entry.waitingLabel} (${entry.site?.caption ?? say('built-in')})`)
      .join(', ');
    const node = element(
      'li',
      'promise',
      element('b', '', name),
      element('small', '', site?.caption),
      element('span', 'state', say(now), !isPending && element('code', '', value)),
      waiting && element('small', 'waiters', `→ ${waiting}`),
    );
    node.dataset.state = now;
    node.title = [
      name,
      !isPending && `${say(now)}: ${value}`,
      waiting && say('waiting-for-it', { waiters: waiting }),
    ]
      .filter(Boolean)
      .join('\n');
    node.classList.toggle('changed', made === at || settled === at);
    return node;
  }

  return {
    /** @param {Scene} scene */
    show({ at }) {
      const made = run.promises.slice(
        0,
        partitionPoint(run.promises.length, (id) => run.promises[id].made <= at),
      );
      // Those that settled longest ago make room first, and then the oldest.
      const recency = (/** @type {(typeof made)[number]} */ it) =>
        it.settled === at ? at + 1 : Math.min(it.settled, at);
      const shown = made.toSorted((a, b) => recency(a) - recency(b)).slice(-PROMISES_SHOWN);
      const hidden = made.length - shown.length;
      fill(
        pane,
        hidden > 0 && element('li', 'nothing', say('more', { count: hidden })),
        ...shown.toSorted((a, b) => a.id - b.id).map((promise) => draw(promise, at)),
      );
      const latest = pane.querySelector('.changed') ?? pane.lastElementChild;
      if (latest) reveal(pane, latest);
    },
  };
}
