// The quiz: the reader puts the printed lines in order, and learns the first mistake and its reason.

import { byId, element, fill, jump, prose, reveal } from './dom.js';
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
    const verdict = say(best === own ? 'right' : 'also-right');
    return { mistake: null, verdict, at: null };
  }
  const opening = say(complete ? 'first-mistake' : 'untried-guess', { line: mistake + 1 });
  if (best !== own)
    return { mistake, verdict: `${opening} ${say('legal-so-far', { text: best[mistake] })}`, at: null };
  const early = lines.find(({ text }, index) => index > mistake && text === guess[mistake]);
  return {
    mistake,
    verdict: `${opening} ${lines[mistake].whyNext} ${early?.comesLater ?? ''}`,
    at: lines[mistake].at,
  };
}

/** @param {Run} run */
export function quizPanel({ answers }) {
  byId('quiz').hidden = false;
  if (!answers) {
    fill(byId('how-to-guess'), say('no-question'));
    byId('start-over').hidden = true;
    return;
  }
  // The alphabet says nothing of the true order.
  const pool = answers.lines.map(({ text }) => text).toSorted();

  /**
   * @param {number} index
   * @param {number[]} next What is chosen after a click.
   */
  function chip(index, next) {
    const button = element('button', 'chip', element('samp', '', pool[index] || ' '));
    button.addEventListener('click', () => {
      choose(next);
      /** @type {HTMLElement} */ (document.querySelector('#pool button') ?? byId('start-over')).focus();
    });
    return element('li', '', button);
  }

  /** @param {number[]} chosen */
  const choose = (chosen) => {
    const left = [...pool.keys()].filter((index) => !chosen.includes(index));
    fill(byId('pool'), ...left.map((index) => chip(index, [...chosen, index])));
    fill(byId('chosen'), ...chosen.map((index, place) => chip(index, chosen.toSpliced(place, 1))));
    fill(byId('verdict'));
    const guess = chosen.map((index) => pool[index]);
    if (left.length === 0) tellVerdict(grade(answers, guess));
  };

  byId('start-over').addEventListener('click', () => choose([]));
  choose([]);
}

/** @param {ReturnType<typeof grade>} result */
function tellVerdict({ mistake, verdict, at }) {
  const note = fill(byId('verdict'), ...prose(verdict), ' ', at !== null && jump(at, 'chip', say('show-me')));
  note.dataset.right = String(mistake === null);
  byId('chosen').children[mistake ?? -1]?.classList.add('mistake');
  reveal(note.parentElement ?? note, note);
}
