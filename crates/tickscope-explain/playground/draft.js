// What the reader has typed, and where it is kept: in this browser, and in a link's fragment.

import { language } from './words.js';

/** @import { Mark, Question } from './protocol.js' */

const STORAGE_KEY = 'tickscope draft';

export const BLANK = { name: 'main.js', script: '', html: '', scenario: '', host: 'chromium', schedule: '' };

/**
 * @typedef {typeof BLANK} Draft
 * @typedef {'script' | 'html' | 'scenario'} Part
 */

/** @type {(name: string, text: string, scenario: string, host?: string) => Draft} */
export function draftOfFile(name, text, scenario, host = BLANK.host) {
  const parts = /\.html?$/.test(name) ? { html: text } : { name, script: text };
  return { ...BLANK, scenario, host, ...parts };
}

/** @type {(read: (key: string) => unknown) => Draft} Whatever else a link or the storage holds is dropped. */
function draftOf(read) {
  const entries = Object.entries(BLANK).map(([key, blank]) => [
    key,
    typeof read(key) === 'string' ? read(key) : blank,
  ]);
  return Object.fromEntries(entries);
}

/** @param {string} fragment */
export function readLink(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  const draft = fields.has('script') || fields.has('html') ? draftOf((key) => fields.get(key)) : undefined;
  return { draft, step: fields.get('step') ?? '', quiz: fields.has('quiz'), embedded: fields.has('embed') };
}

/** @type {(draft: Draft, more: Record<string, string>) => string} */
export function writeLink(draft, more) {
  const changed = Object.entries(draft).filter(([key, value]) => value !== Reflect.get(BLANK, key));
  return `#${new URLSearchParams({ script: '', ...Object.fromEntries(changed), ...more })}`;
}

export function storedDraft() {
  try {
    const stored = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? '');
    return draftOf((key) => stored[key]);
  } catch {
    return undefined;
  }
}

/** @param {Draft} draft */
export function storeDraft(draft) {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(draft));
  } catch {
    // A private window or an embedding page may forbid storage.
  }
}

/** @type {(draft: Draft, wants: Question['wants']) => Question} With HTML, the script comes at the page's end. */
export function questionOf({ name, script, html, scenario, host, schedule }, wants) {
  const common = { wants, scenario, host, language, schedule: schedule || undefined };
  if (!html.trim()) return { ...common, name, text: script };
  const opening = name.endsWith('.mjs') ? '<script type="module">' : '<script>';
  const element = script.trim()
    ? `\n${opening}\n${script.replace(/<\/(script)/gi, '<\\/$1')}\n</script>`
    : '';
  return { ...common, name: 'index.html', text: html + element };
}

/** @type {(draft: Draft, mark: Mark) => { part: Part, line: number } | undefined} */
export function placeOf({ name, html }, { file, line }) {
  if (file.endsWith('.toml')) return { part: 'scenario', line };
  if (!html.trim()) return file === name ? { part: 'script', line } : undefined;
  if (!/\.html?$/.test(file)) return undefined;
  const before = html.split('\n').length + 1;
  return line > before ? { part: 'script', line: line - before } : { part: 'html', line };
}
