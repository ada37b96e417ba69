// A text area over a coloured copy of its text, which also carries the marks.

import { byId, element, fill } from '../page/dom.js';
import { highlight } from '../page/highlight.js';

/**
 * @import { Draft, Part } from './draft.js'
 * @typedef {{ part: Part, line: number, kind: string, message: string }} PlacedMark
 */

/** @param {(part: Part, text: string) => void} onEdit */
export function editorPanel(onEdit) {
  const area = /** @type {HTMLTextAreaElement} */ (byId('text'));
  const tabs = [...byId('parts').querySelectorAll('button')];
  /** @type {Part} */
  let part = 'script';
  /** @type {Draft} */
  let draft;
  /** @type {PlacedMark[]} */
  let marks = [];

  function paint() {
    if (area.value !== draft[part]) area.value = draft[part];
    const lines = highlight({ name: part === 'html' ? 'index.html' : 'main.js', text: draft[part] });
    const rows = lines.map((tokens, index) => {
      const kind = marks.find((mark) => mark.part === part && mark.line === index + 1)?.kind;
      return element('div', kind ?? '', ...tokens.map(([kind, text]) => element('span', kind, text)));
    });
    fill(byId('coloured'), ...rows);
    for (const tab of tabs) {
      tab.ariaPressed = String(tab.value === part);
      tab.classList.toggle('filled', !!draft[/** @type {Part} */ (tab.value)].trim());
    }
  }

  /** @param {PlacedMark} mark */
  function row(mark) {
    const button = element('button', mark.kind, element('b', '', String(mark.line)), mark.message);
    button.onclick = () => {
      part = mark.part;
      paint();
      const start =
        area.value
          .split('\n')
          .slice(0, mark.line - 1)
          .join('\n').length + Math.sign(mark.line - 1);
      area.focus();
      area.setSelectionRange(start, start);
    };
    return element('li', '', button);
  }

  area.oninput = () => onEdit(part, area.value);
  // Tab is left to move the focus.
  area.onkeydown = (event) => {
    if (event.key !== 'Enter' || event.isComposing) return;
    const [, indent = '', opens = ''] =
      /^( *).*?([{[(]?)$/.exec(area.value.slice(0, area.selectionStart).split('\n').pop() ?? '') ?? [];
    // Unlike `setRangeText`, this can be undone.
    if (document.execCommand('insertText', false, `\n${indent}${opens && '  '}`)) event.preventDefault();
  };
  for (const tab of tabs) {
    tab.onclick = () => {
      part = /** @type {Part} */ (tab.value);
      paint();
    };
  }

  return {
    /** @type {(next: Draft, isNew?: boolean) => void} */
    show(next, isNew = false) {
      draft = next;
      if (isNew) part = draft.script || !draft.html ? 'script' : 'html';
      paint();
    },
    /** @param {PlacedMark[]} next */
    mark(next) {
      marks = next;
      fill(byId('marks'), ...marks.map(row));
      paint();
    },
  };
}
