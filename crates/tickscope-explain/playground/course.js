// The lessons: a picker, and the point of the one that is open.

import { byId, element, fill, prose } from '../page/dom.js';
import { language, say } from './words.js';

/** @import { Lesson } from './protocol.js' */

/** @param {(lesson: Lesson) => void} onOpen */
export async function coursePanel(onOpen) {
  /** @type {Lesson[]} */
  const lessons = await (await fetch(new URL('lessons.json', import.meta.url))).json();
  const picker = /** @type {HTMLSelectElement} */ (byId('lessons'));
  picker.append(...lessons.map(({ title }, at) => element('option', '', `${at + 1}. ${title[language]}`)));

  /** @param {number} number Counted from 1; any other closes the course. */
  function open(number) {
    const lesson = lessons[number - 1];
    picker.selectedIndex = lesson ? number : 0;
    byId('lesson').hidden = !lesson;
    if (!lesson) return;
    fill(byId('point'), ...prose(lesson.point[language]));
    fill(
      byId('myth'),
      ...(lesson.myth ? [element('b', '', `${say('myth')} `), ...prose(lesson.myth[language])] : []),
    );
    onOpen(lesson);
  }

  picker.onchange = () => open(picker.selectedIndex);
  byId('previous').onclick = () => open(Math.max(1, picker.selectedIndex - 1));
  byId('next').onclick = () => open(Math.min(lessons.length, picker.selectedIndex + 1));
  return { open };
}
