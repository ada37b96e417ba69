// The program's text, with the current line, its callers and the findings marked.

import { byId, element, fill, prose, reveal, tint } from './dom.js';
import { highlight } from './highlight.js';

/** @import { Run, Scene, Site } from './run.js' */

/**
 * The coloured word at a column, or the name just before it when the column is a call's bracket.
 * @param {HTMLElement} row
 * @param {number} column
 */
function wordAt(row, column) {
  let end = 1;
  for (const token of row.firstChild?.childNodes ?? []) {
    end += Array.from(token.textContent ?? '').length;
    if (token instanceof HTMLElement && (end > column || (end === column && token.matches('.call'))))
      return token;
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

  const notes = run.findings.map(({ rule, message, help }) => {
    const summary = element('summary', '', element('b', '', rule), ' ', ...prose(message));
    return element('details', 'finding', summary, element('p', '', ...prose(help)));
  });
  /** @type {{ listing: HTMLElement, rows: HTMLElement[] }[]} */
  const built = [];
  /** @type {HTMLElement[]} */
  let marked = [];

  /** @param {number} file */
  function build(file) {
    const listing = element('div', 'listing');
    const tokens = highlight(run.files[file]);
    const rows = run.files[file].lines.map((_, index) => {
      const code = element('code', '');
      for (const [kind, text] of tokens[index]) code.append(kind ? element('span', kind, text) : text);
      const row = listing.appendChild(element('div', 'line', code));
      row.dataset.line = String(index + 1);
      return row;
    });
    for (const [index, { site }] of run.findings.entries()) {
      if (site.file === file) rows[site.line - 1]?.after(notes[index]);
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
   * @param {string} lane
   */
  function mark(site, how, lane) {
    const row = site && site.file !== null ? built[site.file]?.rows[site.line - 1] : undefined;
    if (!row) return undefined;
    row.dataset.mark = how;
    marked.push(tint(row, lane));
    return row;
  }

  picker.addEventListener('change', () => open(picker.selectedIndex));
  if (run.files.length > 0) open(0);

  return {
    /** @param {Scene} scene */
    show({ at, quiz, site, stack, step, running, queues, pending }) {
      for (const row of marked) delete row.dataset.mark;
      marked = [];
      for (const [index, note] of notes.entries()) note.hidden = quiz && at < run.findings[index].at;
      if (site && site.file !== null) open(site.file);

      for (const group of [pending, ...queues.values()]) {
        for (const entry of group.first) mark(entry.site, 'queued', entry.lane);
      }
      if (!step) return;
      for (const call of stack) mark(call.site, 'caller', step.lane);
      const current = mark(site, running ? 'current' : 'next', step.lane);
      if (!site || !current) return;
      const word = step.lane === 'script' && stack.length === 0 ? undefined : wordAt(current, site.column);
      if (word) {
        word.dataset.mark = 'word';
        marked.push(word);
      }
      reveal(pane, current);
    },

    /** @param {number} index */
    openFinding(index) {
      const { file } = run.findings[index].site;
      if (file === null) return;
      open(file);
      notes[index].open = true;
      reveal(pane, notes[index]);
    },
  };
}
