// The program's text, coloured, with a tab for each file. The playground lays its text fields over it.

import { byId, element, fill } from './dom.js';
import { highlight } from './highlight.js';

/**
 * @typedef {{ id: string, name: string, title: string, text: string }} Sheet `name` gives the language.
 * @typedef {ReturnType<typeof listingPanel>} Listing
 */

const HIDDEN_COMMENT = '…';

/**
 * @param {Sheet} sheet
 * @param {boolean} hidesComments
 */
function rowsOf(sheet, hidesComments) {
  return highlight(sheet).map((tokens, index) => {
    const code = element('code', '');
    for (const [kind, text] of tokens) {
      code.append(
        kind ? element('span', kind, hidesComments && kind === 'comment' ? HIDDEN_COMMENT : text) : text,
      );
    }
    const row = element('div', 'line', code);
    row.dataset.line = String(index + 1);
    return row;
  });
}

export function listingPanel() {
  /** @type {Sheet[]} */
  let sheets = [];
  /** @type {Map<string, HTMLElement[]>} Only those that have been needed, by their ids. */
  const rows = new Map();
  let hidesComments = false;

  /** @param {string} id */
  function rowsFor(id) {
    const sheet = sheets.find((it) => it.id === id);
    if (sheet && !rows.has(id)) rows.set(id, rowsOf(sheet, hidesComments));
    return rows.get(id) ?? [];
  }

  /** @param {string} id */
  function open(id = byId('source').dataset.sheet ?? '') {
    const shown = sheets.some((sheet) => sheet.id === id) ? id : (sheets[0]?.id ?? '');
    byId('source').dataset.sheet = shown;
    for (const tab of byId('files').querySelectorAll('button')) tab.ariaPressed = String(tab.value === shown);
    if (byId('listing').firstChild === rowsFor(shown)[0]) return;
    const all = document.createDocumentFragment();
    for (const row of rowsFor(shown)) all.append(row);
    fill(byId('listing'), all);
  }

  return {
    open,
    /** @type {(id: string, line: number) => HTMLElement | undefined} */
    row: (id, line) => rowsFor(id)[line - 1],

    /** @param {Sheet[]} next */
    setSheets(next) {
      for (const { id, text } of sheets) {
        if (next.find((sheet) => sheet.id === id)?.text !== text) rows.delete(id);
      }
      sheets = next;
      const tabs = sheets.map(({ id, title, text }) =>
        Object.assign(element('button', text.trim() && 'filled', title), {
          value: id,
          onclick: () => open(id),
        }),
      );
      fill(byId('files'), ...tabs);
      open();
    },

    /** @param {boolean} hide A comment may state the output, in any words. */
    hideComments(hide) {
      if (hide === hidesComments) return;
      hidesComments = hide;
      rows.clear();
      open();
    },
  };
}
