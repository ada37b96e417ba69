// Where every callback is: waiting for a promise or the clock, in a queue, or on the call stack.

import { byId, element, fill, formatCount, formatMs, hidePanelOf, reveal, tint } from './dom.js';
import { excerpt } from './excerpt.js';
import { isCheckpoint, trackName, tracksOf } from './queues.js';
import { withMotion } from './motion.js';
import { emptyGroup } from './run.js';
import { say } from './words.js';

/** @import { Entry, Group, Run, Scene } from './run.js' */

const CALLS_SHOWN = 30;

/** @param {string} text */
const nothing = (text) => element('li', 'nothing', text);

/** @param {Run} run */
export function machinePanel(run) {
  const tracks = tracksOf(run).filter((track) => !/^script$/m.test(track));
  const raced = new Set(run.flags.map((flag) => flag.card));
  const rows = tracks.map((track) => {
    const [count, list] = [element('span', 'count'), element('ol', 'cards')];
    const name = element('h3', '', trackName(track), count);
    list.ariaLabel = trackName(track);
    return { track, count, list, row: tint(element('div', 'queue', name, list), track) };
  });
  for (const { track, row } of rows) byId(isCheckpoint(track) ? 'checkpoints' : 'tasks').append(row);
  hidePanelOf(byId('checkpoints'), !tracks.some(isCheckpoint));
  hidePanelOf(byId('tasks'), tracks.every(isCheckpoint));
  hidePanelOf(byId('promised'), !run.entries.some((entry) => entry.born < entry.queued));
  hidePanelOf(byId('pending'), !run.entries.some((entry) => entry.readyMs > entry.queuedMs));

  /**
   * @param {Entry} entry
   * @param {Scene} scene
   * @param {string} [aside]
   */
  function card(entry, { at, step }, aside) {
    // Until its promise settles, nobody knows which of its handlers will run.
    const label = at < entry.queued ? entry.waitingLabel : entry.label;
    const code = excerpt(run, entry.site, entry.isCallback || at < entry.queued);
    const origin = element('small', 'origin', entry.site?.caption, code && element('code', '', code));
    const node = element('li', 'card', element('b', '', label), aside && element('small', '', aside), origin);
    node.title = [label, entry.site?.caption, code].filter(Boolean).join('\n');
    node.dataset.key = String(entry.id);
    node.classList.toggle('fresh', entry.born === at || entry.queued === at);
    node.classList.toggle('next', entry === step?.entry);
    node.classList.toggle('raced', raced.has(entry.id));
    return tint(node, entry.track);
  }

  /**
   * @param {HTMLElement} list
   * @param {Element} count
   * @param {Group} group
   * @param {(entry: Entry) => HTMLElement} draw
   */
  function showGroup(list, count, group, draw) {
    const hidden = group.count - group.first.length;
    fill(list, ...group.first.map(draw), hidden > 0 && nothing(say('more', { count: hidden })));
    fill(count, group.count > 0 && formatCount(group.count));
  }

  /**
   * @param {Entry} entry
   * @param {Scene} scene
   */
  function countdown(entry, scene) {
    const node = card(entry, scene, say('due-at', { time: formatMs(entry.readyMs) }));
    const progress = (scene.timeMs - entry.queuedMs) / (entry.readyMs - entry.queuedMs);
    node.style.setProperty('--progress', String(progress));
    return node;
  }

  /** @param {Scene} scene */
  function showStack({ step, running, stack }) {
    if (!step || !running) return fill(byId('stack'));
    // The outermost call is the step's own callback, so it is drawn apart only if it has a name to add.
    const outermost = stack.at(-1);
    const inner = outermost?.site && !outermost.name ? stack.slice(0, -1) : stack;
    const calls = inner.slice(0, CALLS_SHOWN).map(({ name, site }) => {
      const call = element(
        'li',
        'card frame',
        element('b', '', name || say('anonymous')),
        element('small', '', site?.caption),
      );
      call.title = [name, site?.caption].filter(Boolean).join('\n');
      return call;
    });
    const place = inner !== stack && element('small', 'origin', outermost?.site?.caption);
    const base = element('li', 'card base', element('b', '', step.label), place);
    base.dataset.key = String(step.entry?.id ?? `step ${step.id}`);
    const deeper = inner.length - calls.length;
    return fill(
      tint(byId('stack'), step.track),
      ...calls,
      deeper > 0 && nothing(say('more', { count: deeper })),
      base,
    );
  }

  return {
    /**
     * @param {Scene} scene
     * @param {boolean} animate
     */
    show(scene, animate) {
      withMotion(byId('machine'), animate, () => {
        showStack(scene);
        const plain = (/** @type {Entry} */ entry) => card(entry, scene);
        for (const { track, count, list } of rows) {
          showGroup(list, count, scene.queues.get(track) ?? emptyGroup(), plain);
        }
        showGroup(byId('pending'), byId('pending-count'), scene.pending, (entry) => countdown(entry, scene));
        showGroup(byId('promised'), byId('promised-count'), scene.promised, plain);
      });
      for (const pane of byId('machine').querySelectorAll('.pane')) {
        const moved = pane.querySelector('.next, .fresh') ?? pane.querySelector('.queue .card');
        if (moved) reveal(pane, moved);
      }
    },
  };
}
