// Outputs side by side: of the hosts, and of the other legal orders.

import { byId, element, fill } from '../page/dom.js';
import { say } from './words.js';

/** @import { Answer } from './protocol.js' */

export const HOSTS = { chromium: 'Chromium', firefox: 'Firefox', node: 'Node 20', node26: 'Node 26' };

/** @type {(title: string, lines: string[], usual: string[], problem: string | undefined, open: () => void) => HTMLElement} */
function card(title, lines, usual, problem, open) {
  const button = element('button', 'action', say('stepThrough'));
  button.onclick = open;
  return element(
    'article',
    problem ? 'failed' : '',
    element('h3', '', title),
    element(
      'ol',
      '',
      ...lines.map((line, at) =>
        element('li', line === usual[at] ? '' : 'differs', element('samp', '', line)),
      ),
    ),
    problem && element('pre', '', problem),
    button,
  );
}

/** @type {(answers: Answer[], open: (host: string) => void) => void} */
export function showHosts(answers, open) {
  const usual = answers[0].lines ?? [];
  const cards = Object.entries(HOSTS).map(([host, name], at) => {
    const { lines = [], marks, refusal } = answers[at];
    const problem = refusal ?? marks?.find(({ kind }) => kind === 'error')?.message;
    return card(name, lines, usual, problem, () => open(host));
  });
  const agree = answers.every(({ lines }) => JSON.stringify(lines) === JSON.stringify(usual));
  fill(byId('hosts'), element('p', '', say(agree ? 'hostsAgree' : 'hostsDiffer')), ...cards);
}

/** @type {(report: NonNullable<Answer['report']>, open: (schedule: string) => void) => void} */
export function showOrders({ outcomes, runs, complete, assumes }, open) {
  const cards = outcomes.map(({ lines, page, schedule, failure }, at) => {
    const title = at ? say('outcome', at + 1) : say('usualOrder');
    const shown = lines.length || !page ? lines : page.split('\n');
    return card(title, shown, outcomes[0].lines, failure?.message, () => open(at ? schedule : ''));
  });
  const verdict = say(complete ? 'allOrders' : 'someOrders', outcomes.length, runs);
  const assumed = assumes.length > 0 && element('small', '', ` ${say('assuming', assumes.join('; '))}`);
  fill(byId('orders'), element('p', '', verdict, assumed), ...cards);
}
