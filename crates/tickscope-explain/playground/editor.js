// Makes the listing editable: a text field for each part of the draft lies over it.

import { byId, element, fill, prose } from '../page/dom.js';
import { say } from '../page/words.js';
import { PARTS, partsOfFiles, placeOf } from './draft.js';

/**
 * @import { Listing, Sheet } from '../page/listing.js'
 * @import { Draft, Part } from './draft.js'
 * @import { Problem } from './protocol.js'
 */

/** @param {KeyboardEvent} event Tab is left to move the focus, and Escape gives the keys back to the stepper. */
function onEditingKey(event) {
  const area = /** @type {HTMLTextAreaElement} */ (event.target);
  if (event.isComposing) return;
  if (event.key === 'Escape') area.blur();
  if (event.key !== 'Enter') return;
  const line = area.value.slice(0, area.selectionStart).split('\n').pop() ?? '';
  const [, indent = '', opens = ''] = /^( *).*?([{[(]?)$/.exec(line) ?? [];
  // Unlike `setRangeText`, this can be undone.
  if (document.execCommand('insertText', false, `\n${indent}${opens && '  '}`)) event.preventDefault();
}

/**
 * @param {Listing} listing
 * @param {(part: Part, text: string) => void} onEdit
 */
export function editorPanel(listing, onEdit) {
  const areas = [...byId('source').querySelectorAll('textarea')];
  /** @type {Sheet[]} The files that the last run imported. */
  let imports = [];
  /** @type {HTMLElement | undefined} */
  let faultyRow;

  for (const [index, area] of areas.entries()) {
    Object.assign(area, { spellcheck: false, autocapitalize: 'off', autocomplete: 'off' });
    area.oninput = () => onEdit(PARTS[index], area.value);
    area.onkeydown = onEditingKey;
  }

  /** @param {Draft} draft */
  function show(draft) {
    const sheets = PARTS.map((id, index) => {
      if (areas[index].value !== draft[id]) areas[index].value = draft[id];
      return { id, name: `main.${id}`, title: say(id), text: areas[index].value };
    });
    listing.setSheets([...sheets, ...imports]);
  }

  return {
    show,

    /** @param {Draft} draft */
    open(draft) {
      imports = [];
      show(draft);
      listing.open(draft.script || !draft.html ? 'script' : 'html');
    },

    /**
     * Adds a tab for each import of a run, and gives the sheet of each of its files.
     * @param {Draft} draft
     * @param {{ name: string, text: string }[]} files
     */
    showFiles(draft, files) {
      const parts = partsOfFiles(draft, files);
      const sheets = files.map((file, index) => ({
        ...file,
        id: parts[index] ?? `${index}`,
        title: file.name,
      }));
      imports = sheets.filter((_, index) => !parts[index]);
      show(draft);
      return (/** @type {number} */ file) => sheets[file].id;
    },

    /** @type {(draft: Draft, problem?: Problem) => void} Says why the program can't start, or takes that back. */
    showRefusal(draft, problem) {
      delete faultyRow?.dataset.sort;
      fill(byId('notes'));
      if (!problem) return;
      const { message, help, site } = problem;
      const place = site && placeOf(draft, site);
      const where = place
        ? say('line-of-part', { ...place, part: say(place.part) })
        : site && `${site.file}:${site.line}`;
      const summary = element(
        'summary',
        '',
        element('b', '', say('error')),
        ' ',
        element('small', '', where),
        ' ',
        ...prose(message),
      );
      const note = element('details', 'finding', summary, help && element('p', '', ...prose(help)));
      fill(byId('notes'), Object.assign(note, { open: true }));
      faultyRow = place ? listing.row(place.part, place.line) : undefined;
      for (const node of [note, faultyRow]) node?.setAttribute('data-sort', 'error');
    },
  };
}
