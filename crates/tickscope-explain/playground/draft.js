// A program as the editor holds it, and how an engine is asked about it.

import { language } from '../page/words.js';

/** @import { Question } from './protocol.js' */

export const BLANK = { name: 'main.js', script: '', html: '', scenario: '', host: 'chromium', schedule: '' };
export const PARTS = /** @type {const} */ (['script', 'html', 'scenario']);

/**
 * @typedef {typeof BLANK} Draft
 * @typedef {(typeof PARTS)[number]} Part
 */

/** @type {(name: string, text: string, scenario: string, host?: string) => Draft} */
export function draftOfFile(name, text, scenario, host = BLANK.host) {
  const parts = /\.html?$/.test(name) ? { html: text } : { name, script: text };
  return { ...BLANK, scenario, host, ...parts };
}

/** @type {(fields: Record<string, unknown>, base?: Draft) => Draft} Whatever else a link or the storage holds is dropped. */
export function draftOf(fields, base = BLANK) {
  const known = Object.entries(fields).filter(
    ([key, it]) => Object.hasOwn(BLANK, key) && typeof it === 'string',
  );
  return { ...base, ...Object.fromEntries(known) };
}

/** @type {(draft: Draft, base?: Draft) => Partial<Draft>} */
export const changesIn = (draft, base = BLANK) =>
  Object.fromEntries(Object.entries(draft).filter(([key, value]) => value !== Reflect.get(base, key)));

/** @type {(draft: Draft) => number | undefined} With HTML, the script comes at the page's end, under a tag on this line. */
const tagLineOf = ({ html, script }) =>
  html.trim() && script.trim() ? html.split('\n').length + 1 : undefined;

/** @type {(draft: Draft, wants: Question['wants']) => Question} */
export function questionOf(draft, wants) {
  const { name, script, html, scenario, host, schedule } = draft;
  const common = { wants, scenario, host, language, schedule: schedule || undefined };
  if (!html.trim()) return { ...common, name, text: script };
  const tagLine = tagLineOf(draft);
  if (!tagLine) return { ...common, name: 'index.html', text: html };
  const tag = name.endsWith('.mjs') ? '<script type="module">' : '<script>';
  const text = `${html}\n${tag}\n${script.replace(/<\/(script)/gi, '<\\/$1')}\n</script>`;
  return { ...common, name: 'index.html', text, script: [name, tagLine] };
}

/** @type {(draft: Draft, files: { name: string }[]) => (Part | undefined)[]} An import is no part of the draft. */
export function partsOfFiles(draft, files) {
  return files.map(({ name }, index) => {
    if (index === 0) return draft.html.trim() ? 'html' : 'script';
    if (index === files.length - 1 && tagLineOf(draft)) return 'script';
    return name.endsWith('.toml') ? 'scenario' : undefined;
  });
}

/** @type {(draft: Draft, site: { file: string, line: number }) => { part: Part, line: number } | undefined} */
export function placeOf(draft, { file, line }) {
  if (file.endsWith('.toml')) return { part: 'scenario', line };
  if (!draft.html.trim()) return file === draft.name ? { part: 'script', line } : undefined;
  if (!/\.html?$/.test(file)) return undefined;
  const tagLine = tagLineOf(draft) ?? Infinity;
  return line > tagLine ? { part: 'script', line: line - tagLine } : { part: 'html', line };
}
