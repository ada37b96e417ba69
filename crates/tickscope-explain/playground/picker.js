// The list of what can be opened: the file, the reader's programs and the lessons.

import { byId, element, fill } from '../page/dom.js';
import { say } from '../page/words.js';

/** @import { Program } from './shelf.js' */

const TITLE_LENGTH = 48;

/** @param {Program} program */
function programOption({ key, draft }) {
  const [line] = (draft.script.trim() || draft.html.trim() || draft.scenario.trim()).split('\n');
  return new Option(line.slice(0, TITLE_LENGTH), `program=${key}`);
}

/** @type {(label: string, options: HTMLOptionElement[]) => HTMLElement | false} */
const group = (label, options) =>
  options.length > 0 && Object.assign(element('optgroup', '', ...options), { label });

/**
 * An option's value is the address of its program.
 * @param {{ file?: string, programs: Program[], lessons: { title: string }[] }} choices
 * @param {string} present Empty for a link.
 */
export function showChoices({ file, programs, lessons }, present) {
  const picker = /** @type {HTMLSelectElement} */ (byId('programs'));
  const lessonOptions = lessons.map(({ title }, index) => new Option(title, `lesson=${index + 1}`));
  fill(
    picker,
    file && new Option(file, 'file'),
    group(say('yours'), programs.map(programOption)),
    group(say('lessons'), lessonOptions),
  );
  if (![...picker.options].some(({ value }) => value === present)) {
    picker.prepend(new Option(say(present ? 'untitled' : 'linked'), present));
  }
  picker.value = present;
}
