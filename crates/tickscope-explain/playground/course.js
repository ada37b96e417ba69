// The lessons, and the point of the one that is open.

import { byId, fill, prose } from '../page/dom.js';
import { say } from '../page/words.js';
import { draftOfFile } from './draft.js';

/** @import { Lesson } from './protocol.js' */

export async function loadLessons() {
  /** @type {Lesson[]} */
  const lessons = await (await fetch(new URL('lessons.json', import.meta.url))).json();
  return lessons.map(({ fixture, text, scenario, host, view = 'steps', hasMyth }, index) => {
    const name = fixture.split('/')[1];
    const words = (/** @type {string} */ part) => say(`${name.replace(/\.\w+$/, '')}-${part}`);
    return {
      title: `${index + 1}. ${words('title')}`,
      point: words('point'),
      myth: hasMyth ? [words('myth'), words('truth')] : [],
      draft: draftOfFile(name, text, scenario, host),
      view,
    };
  });
}

/** @param {{ point: string, myth: string[] } | undefined} lesson */
export function showLesson(lesson) {
  byId('lesson').hidden = !lesson;
  if (!lesson) return;
  fill(byId('point'), ...prose(lesson.point));
  byId('myth').hidden = lesson.myth.length === 0;
  const claims = byId('myth').querySelectorAll('dd');
  for (const [index, text] of lesson.myth.entries()) fill(claims[index], ...prose(text));
}
