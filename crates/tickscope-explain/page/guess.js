// The quiz that grades: the reader puts the printed lines in order, and learns the first mistake and its reason.

import { byId, element, fill, prose } from './dom.js';
import { say } from './words.js';

/** @import { Run } from './run.js' */
/** @typedef {NonNullable<Run['answers']>} Answers */

/**
 * How many lines at its start `guess` shares with `order`.
 * @param {string[]} guess
 * @param {string[]} order
 */
function agreement(guess, order) {
  const first = guess.findIndex((line, index) => line !== order[index]);
  return first < 0 ? guess.length : first;
}

/**
 * @param {Answers} answers
 * @param {string[]} guess
 * @returns {{ mistake: number | null, verdict: string, at: number | null }} `at` is the moment that shows why.
 */
function grade({ lines, others, complete }, guess) {
  const own = lines.map(({ text }) => text);
  const best = [own, ...others].reduce((a, b) => (agreement(guess, b) > agreement(guess, a) ? b : a));
  const mistake = agreement(guess, best);
  if (mistake === guess.length) {
    const verdict = say(best === own ? 'right' : 'alsoRight');
    return { mistake: null, verdict, at: null };
  }
  const opening = say(complete ? 'firstMistake' : 'untriedGuess', mistake + 1);
  if (best !== own)
    return { mistake, verdict: `${opening} ${say('legalSoFar', best[mistake] ?? '∅')}`, at: null };
  const early = lines.find(({ text }, index) => index > mistake && text === guess[mistake]);
  return {
    mistake,
    verdict: `${opening} ${lines[mistake].whyNext} ${early?.comesLater ?? ''}`,
    at: lines[mistake].at,
  };
}

/**
 * @param {Run} run
 * @param {(at: number) => void} go
 */
export function guessDialog({ answers }, go) {
  const dialog = /** @type {HTMLDialogElement} */ (byId('guessing'));
  // The alphabet says nothing of the true order.
  const pool = answers?.lines.map(({ text }) => text).toSorted() ?? [];
  /** @type {number[]} */
  let chosen = [];

  /**
   * @param {number} index
   * @param {number[]} next What is chosen after a click.
   */
  function chip(index, next) {
    const button = element('button', 'chip', element('samp', '', pool[index] || ' '));
    button.addEventListener('click', () => choose(next));
    return element('li', '', button);
  }

  /** @param {number[]} next */
  function choose(next) {
    chosen = next;
    const left = [...pool.keys()].filter((index) => !chosen.includes(index));
    fill(byId('pool'), ...left.map((index) => chip(index, [...chosen, index])));
    fill(byId('chosen'), ...chosen.map((index, place) => chip(index, chosen.toSpliced(place, 1))));
    fill(byId('verdict'));
    if (answers && left.length === 0)
      tell(
        grade(
          answers,
          chosen.map((index) => pool[index]),
        ),
      );
    /** @type {HTMLElement} */ (dialog.querySelector('#pool button, #verdict button, form button')).focus();
  }

  /** @param {ReturnType<typeof grade>} result */
  function tell({ mistake, verdict, at }) {
    byId('verdict').dataset.right = String(mistake === null);
    byId('chosen').children[mistake ?? -1]?.classList.add('mistake');
    const show = element('button', 'chip', say('showMe'));
    show.addEventListener('click', () => {
      dialog.close();
      go(at ?? 0);
    });
    fill(byId('verdict'), ...prose(verdict), ' ', at !== null && show);
  }

  byId('start-over').addEventListener('click', () => choose([]));
  return {
    open() {
      if (!answers) return;
      dialog.showModal();
      choose(chosen);
    },
  };
}
