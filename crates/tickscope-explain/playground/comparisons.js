// Outputs side by side: of the hosts, and of the other legal orders.

import { byId, element, fill, prose } from '../page/dom.js';
import { language, say } from '../page/words.js';

/** @import { Answer, Orders, Problem } from './protocol.js' */

export const HOSTS = { chromium: 'Chromium', firefox: 'Firefox', node: 'Node 20', node26: 'Node 26' };

/** @type {(title: string, lines: string[], usual: string[], problem?: Problem | null, open?: () => void) => HTMLElement} */
function card(title, lines, usual, problem, open) {
  const rows = lines.map((line, at) =>
    element('li', line === usual[at] ? '' : 'differs', element('samp', '', line)),
  );
  return element(
    'article',
    problem ? 'failed' : '',
    element('h3', '', title),
    element('ol', '', ...rows),
    problem && element('p', '', ...prose(problem.message)),
    open && Object.assign(element('button', 'chip', say('step-through')), { onclick: open }),
  );
}

/** @param {(Answer & { name: string })[]} answers */
function verdictOnHosts(answers) {
  const ran = answers.filter(({ lines }) => lines);
  if (ran.length === 0) return say('no-host');
  /** @type {(id: string, those: typeof answers) => string | false} */
  const about = (id, those) =>
    those.length > 0 &&
    say(id, { hosts: new Intl.ListFormat(language).format(those.map(({ name }) => name)) });
  const troubles = [
    about(
      'hosts-refuse',
      answers.filter(({ refusal }) => refusal),
    ),
    about(
      'hosts-fail',
      answers.filter(({ failure }) => failure),
    ),
  ].filter(Boolean);
  const differ = ran.some(({ lines }) => JSON.stringify(lines) !== JSON.stringify(ran[0].lines));
  if (differ) return [...troubles, say('hosts-differ', { host: ran[0].name })].join(' ');
  return troubles.join(' ') || say('hosts-agree');
}

/** @type {(answers: Answer[], open: (host: string) => void) => void} */
export function showHosts(answers, open) {
  const all = Object.entries(HOSTS).map(([host, name], at) => ({ host, name, ...answers[at] }));
  const usual = all.find(({ lines }) => lines)?.lines ?? [];
  const cards = all.map(({ host, name, lines, refusal, failure }) =>
    card(name, lines ?? [], usual, refusal ?? failure, lines && (() => open(host))),
  );
  fill(byId('comparison'), element('p', '', verdictOnHosts(all)), ...cards);
}

/** @type {(orders: Orders, open: (schedule: string) => void) => void} */
export function showOrders({ outcomes, runs, complete, assumes }, open) {
  const shown = outcomes.map(({ lines, page }) => (lines.length || !page ? lines : page.split('\n')));
  const cards = outcomes.map(({ schedule, failure }, at) => {
    const title = at ? say('outcome', { number: at + 1 }) : say('usual-order');
    return card(title, shown[at], shown[0], failure, () => open(at ? schedule : ''));
  });
  fill(
    byId('comparison'),
    element('p', '', say(complete ? 'all-orders' : 'some-orders', { outcomes: outcomes.length, runs })),
    ...cards,
    element(
      'small',
      '',
      say('assuming'),
      element('ul', '', ...assumes.map((it) => element('li', '', ...prose(it)))),
    ),
  );
}
