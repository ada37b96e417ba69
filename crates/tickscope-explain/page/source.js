// The program's text, with the current line, its callers and the flags marked.

import { byId, element, fill, reveal, tint } from './dom.js';
import { flagNote, isSecret } from './flags.js';
import { highlight } from './highlight.js';

/** @import { Run, Scene, Site } from './run.js' */

const HIDDEN_COMMENT = '…';

/**
 * The coloured word at a column, or the name just before it when the column is a call's bracket.
 * @param {HTMLElement} row
 * @param {number} column
 */
function wordAt(row, column) {
  let end = 1;
  for (const part of row.firstChild?.childNodes ?? []) {
    end += Array.from(part.textContent ?? '').length;
    if (part instanceof HTMLElement && (end > column || (end === column && part.matches('.call'))))
      return part;
    if (end > column) break;
  }
  return undefined;
}

/** @param {Run} run */
export function sourcePanel(run) {
  const pane = byId('source');
  const picker = /** @type {HTMLSelectElement} */ (byId('file'));
  fill(picker, ...run.files.map(({ name }) => new Option(name)));
  picker.hidden = run.files.length < 2;

  const notes = run.flags.map((flag) => flagNote(flag, point));
  // A flag with no line of the program's stands above the source.
  byId('placeless').append(...notes.filter((_, index) => (run.flags[index].site?.file ?? null) === null));
  /** @type {{ listing: HTMLElement, rows: HTMLElement[] }[]} */
  const built = [];
  /** @type {HTMLElement[]} */
  let marked = [];

  /** @type {Map<HTMLElement, string>} */
  const comments = new Map();
  let hidesComments = false;

  /**
   * @param {string} kind
   * @param {string} text
   */
  function token(kind, text) {
    if (kind !== 'comment') return element('span', kind, text);
    const comment = element('span', kind, hidesComments ? HIDDEN_COMMENT : text);
    comments.set(comment, text);
    return comment;
  }

  /** @param {boolean} hide A comment may state the output, in any words. */
  function hideComments(hide) {
    if (hide === hidesComments) return;
    hidesComments = hide;
    for (const [comment, text] of comments) fill(comment, hide ? HIDDEN_COMMENT : text);
  }

  /** @param {number} file */
  function build(file) {
    const listing = element('div', 'listing');
    const tokens = highlight(run.files[file]);
    const rows = run.files[file].lines.map((_, index) => {
      const code = element('code', '');
      for (const [kind, text] of tokens[index]) code.append(kind ? token(kind, text) : text);
      const row = listing.appendChild(element('div', 'line', code));
      row.dataset.line = String(index + 1);
      return row;
    });
    for (const [index, { site }] of run.flags.entries()) {
      if (site?.file === file) rows[site.line - 1]?.after(notes[index]);
    }
    return { listing, rows };
  }

  /** @param {number} file */
  function open(file) {
    built[file] ??= build(file);
    picker.selectedIndex = file;
    if (pane.firstChild !== built[file].listing) fill(pane, built[file].listing);
  }

  /**
   * @param {Site | null} site
   * @param {string} how
   * @param {string} track
   */
  function mark(site, how, track) {
    const row = site && site.file !== null ? built[site.file]?.rows[site.line - 1] : undefined;
    if (!row) return undefined;
    row.dataset.mark = how;
    marked.push(tint(row, track));
    return row;
  }

  function unmark() {
    for (const row of marked) delete row.dataset.mark;
    marked = [];
  }

  /** @param {Site} site Marks and shows this line, whatever is running. */
  function point(site) {
    if (site.file === null) return;
    open(site.file);
    const row = mark(site, 'related', 'flag');
    if (row) reveal(pane, row);
  }

  picker.addEventListener('change', () => open(picker.selectedIndex));
  if (run.files.length > 0) open(0);

  return {
    /** @param {Scene} scene */
    show(scene) {
      const { at, quiz, site, stack, step, running, queues, pending } = scene;
      unmark();
      hideComments(quiz && at < run.end);
      for (const [index, note] of notes.entries()) note.hidden = isSecret(run.flags[index], scene);
      if (site && site.file !== null) open(site.file);

      for (const group of [pending, ...queues.values()]) {
        for (const entry of group.first) mark(entry.site, 'queued', entry.track);
      }
      if (!step) return;
      for (const call of stack) mark(call.site, 'caller', step.track);
      const current = mark(site, running ? 'current' : 'next', step.track);
      if (!site || !current) return;
      const word = step.track === 'script' && stack.length === 0 ? undefined : wordAt(current, site.column);
      if (word) {
        word.dataset.mark = 'word';
        marked.push(word);
      }
      reveal(pane, current);
    },

    /** @param {number} index */
    openFlag(index) {
      const { site, related } = run.flags[index];
      for (const [other, note] of notes.entries()) note.open = other === index;
      if (!site || site.file === null) return;
      open(site.file);
      unmark();
      for (const place of related) mark(place.site, 'related', 'flag');
      const row = mark(site, 'current', 'flag');
      reveal(pane, notes[index]);
      if (row) reveal(pane, row, 0);
    },
  };
}
