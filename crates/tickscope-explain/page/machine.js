// Where every callback is: waiting for a promise or the clock, in a queue, or on the call stack.

import { byId, element, fill, formatCount, formatMs, reveal, tint } from './dom.js';
import { excerpt } from './excerpt.js';
import { isCheckpoint, laneName, lanesOf } from './lanes.js';
import { withMotion } from './motion.js';
import { emptyGroup } from './run.js';

/** @import { Entry, Group, Run, Scene } from './run.js' */

const CALLS_SHOWN = 30;

/** @param {string} text */
const nothing = (text) => element('li', 'nothing', text);

/** @param {Run} run */
export function machinePanel(run) {
  const lanes = lanesOf(run).filter((lane) => lane !== 'script');
  if (!lanes.some((lane) => !isCheckpoint(lane))) lanes.push('timer');
  const rows = lanes.map((lane) => {
    const [count, list] = [element('span', 'count'), element('ol', 'cards')];
    const name = element('h3', '', laneName(lane), count);
    list.ariaLabel = laneName(lane);
    return { lane, count, list, row: tint(element('div', 'queue', name, list), lane) };
  });
  for (const { lane, row } of rows) byId(isCheckpoint(lane) ? 'checkpoints' : 'tasks').append(row);
  byId('machine').classList.toggle(
    'untimed',
    run.entries.every((entry) => entry.readyMs <= entry.queuedMs),
  );

  /**
   * @param {Entry} entry
   * @param {Scene} scene
   * @param {string} [aside]
   */
  function card(entry, { at, step }, aside) {
    const code = excerpt(
      run,
      entry.site,
      entry.lane !== 'microtask' || /callback|Microtask/.test(entry.label),
    );
    const origin = element('small', 'origin', entry.site?.caption, code && element('code', '', code));
    const node = element(
      'li',
      'card',
      element('b', '', entry.label),
      aside && element('small', '', aside),
      origin,
    );
    node.title = [entry.label, entry.site?.caption, code].filter(Boolean).join('\n');
    node.dataset.key = String(entry.id);
    node.classList.toggle('fresh', entry.born === at || entry.queued === at);
    node.classList.toggle('next', entry === step?.entry);
    return tint(node, entry.lane);
  }

  /**
   * @param {HTMLElement} list
   * @param {Element} count
   * @param {Group} group
   * @param {(entry: Entry) => HTMLElement} draw
   */
  function showGroup(list, count, group, draw) {
    const hidden = group.count - group.first.length;
    fill(list, ...group.first.map(draw), hidden > 0 && nothing(`${formatCount(hidden)} more`));
    fill(count, group.count > 0 && formatCount(group.count));
  }

  /**
   * @param {Entry} entry
   * @param {Scene} scene
   */
  function countdown(entry, scene) {
    const node = card(entry, scene, `at ${formatMs(entry.readyMs)}`);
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
      return element(
        'li',
        'card',
        element('b', '', name || '(anonymous)'),
        element('small', '', site?.caption),
      );
    });
    const place = inner !== stack && element('small', 'origin', outermost?.site?.caption);
    const base = element('li', 'card base', element('b', '', step.label), place);
    base.dataset.key = String(step.entry?.id ?? `step ${step.id}`);
    const deeper = inner.length - calls.length;
    return fill(tint(byId('stack'), step.lane), ...calls, deeper > 0 && nothing(`${deeper} more`), base);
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
        for (const { lane, count, list } of rows) {
          showGroup(list, count, scene.queues.get(lane) ?? emptyGroup(), plain);
        }
        showGroup(byId('pending'), byId('pending-count'), scene.pending, (entry) => countdown(entry, scene));
        showGroup(byId('promised'), byId('promised-count'), scene.promised, plain);
      });
      for (const pane of byId('machine').querySelectorAll('.pane')) {
        const moved = pane.querySelector('.next, .fresh');
        if (moved) reveal(pane, moved);
      }
    },
  };
}
