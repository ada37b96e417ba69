// The printed lines. Those still to come are faint, or hidden in a quiz.

import { byId, element, fill, hidePanelOf, jump, reveal, tint } from './dom.js';
import { stepAt } from './run.js';
import { say } from './words.js';

/** @import { Run, Scene } from './run.js' */

/** Only the page of lines around the present one, and the two beside it, are in the document. */
const PAGE = 100;

/** @param {Run} run */
export function consolePanel(run) {
  const pane = byId('console');
  const { prints } = run;
  hidePanelOf(pane, prints.length === 0);
  let range = '';
  /** @type {HTMLElement[]} */
  let rows = [];
  /** @type {Element | null | undefined} */
  let wanted;
  // The pane shrinks when the timeline opens.
  new ResizeObserver(() => wanted && reveal(pane, wanted)).observe(pane);

  /** @param {Run['prints'][number]} print */
  function row({ at, stderr, text }) {
    const caption = (run.siteAt(at) ?? run.stackAt(at).find((call) => call.site)?.site)?.caption;
    const node = jump(at, 'print', element('samp', '', text), element('small', '', caption));
    node.classList.toggle('stderr', stderr);
    return tint(node, stepAt(run, at)?.track ?? 'idle');
  }

  /**
   * @param {number} from
   * @param {number} to
   * @param {boolean} quiz
   */
  function build(from, to, quiz) {
    rows = prints.slice(from, to).map(row);
    const left = prints.length - to;
    const more = say('more-lines', { count: left });
    const ending = quiz ? element('p', 'nothing', say('to-come', { lines: more })) : null;
    fill(
      pane,
      from > 0 && jump(prints[from - 1].at, 'nothing', say('earlier-lines', { count: from })),
      ...rows,
      left > 0 && (ending ?? jump(prints[to].at, 'nothing', more)),
    );
  }

  return {
    /** @param {Scene} scene */
    show({ at, printed, quiz }) {
      const page = Math.floor(printed / PAGE);
      const from = Math.max(0, page - 1) * PAGE;
      const to = quiz ? printed : Math.min(prints.length, (page + 2) * PAGE);
      const hadFocus = pane.contains(document.activeElement);
      if (range !== `${from} ${to} ${quiz}`) build(from, to, quiz);
      range = `${from} ${to} ${quiz}`;

      for (const [index, node] of rows.entries()) {
        node.classList.toggle('future', from + index >= printed);
        node.ariaCurrent = prints[from + index].at === at ? 'step' : null;
      }
      const latest = rows[Math.max(0, printed - 1 - from)];
      wanted = quiz ? pane.lastElementChild : latest;
      if (wanted) reveal(pane, wanted);
      if (hadFocus && !pane.contains(document.activeElement)) latest?.focus({ preventScroll: true });
    },
  };
}
