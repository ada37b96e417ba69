// The page's own words, from the crate's `messages/`. Its sentences come with the run.

import { readMessages } from './fluent.js';

/** The page of `view` has its words in it. The playground fetches those of the reader's language. */
const ownWords = document.getElementById('words')?.textContent;
const askedLanguage = ownWords
  ? document.documentElement.lang
  : (new URLSearchParams(location.search).get('lang') ?? navigator.language);
export const language = askedLanguage.startsWith('zh') ? 'zh' : 'en';

/** @param {string} topic */
const fetchWords = async (topic) => (await fetch(`messages/${language}/${topic}.ftl`)).text();

export const say = readMessages(
  ownWords ?? (await Promise.all(['page', 'playground', 'lessons'].map(fetchWords))).join('\n'),
);

/** Fills in what `data-say`, `data-label` and `data-key` name. A control with a key gets a tooltip. */
export function translateDocument() {
  document.documentElement.lang = language;
  for (const node of document.querySelectorAll('[data-say], [data-label]')) {
    if (!(node instanceof HTMLElement || node instanceof SVGElement)) continue;
    const { say: text, label, hint = label, key } = node.dataset;
    if (text) node.prepend(say(text));
    if (label) node.ariaLabel = say(label);
    if (key && hint) node.setAttribute('title', `${say(hint)} (${key})`);
  }
  // The style sheets' own words.
  document.body.style.setProperty('--empty', JSON.stringify(say('empty')));
  document.body.style.setProperty('--causes', JSON.stringify(say('causes-heading')));
}
