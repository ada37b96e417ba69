// What the reader should not miss: errors, a stop, notices, findings and a race. Each sort has a badge.

import { byId, element, fill, prose } from './dom.js';
import { say } from './words.js';

/** @import { Sort } from './data.js' */
/** @import { Flag, Run, Scene, Site } from './run.js' */

/** @type {Sort[]} */
const SORTS = ['stop', 'error', 'notice', 'finding', 'race'];

/**
 * In a quiz, a flag would tell what is to come. A finding speaks of the whole run.
 * @param {Pick<Flag, 'sort' | 'at'>} flag
 * @param {Scene} scene
 */
export const isSecret = (flag, { quiz, at, isOver }) =>
  quiz && (flag.sort === 'finding' ? !isOver : at < flag.at);

/** @param {Flag} flag */
export const flagTitle = ({ sort, title }) => (sort === 'finding' ? title : say(sort));

/**
 * A flag in full, for the list under the source.
 * @param {Flag} flag
 * @param {(site: Site) => void} showSite
 */
export function flagNote(flag, showSite) {
  /**
   * @param {Site | null} site
   * @param {string} text
   */
  function place(site, text) {
    const link = element('button', 'place', element('b', '', site?.caption), ' ', text);
    link.disabled = site === null || site.file === null;
    link.addEventListener('click', () => site && showSite(site));
    return element('li', '', link);
  }
  const places = [
    ...flag.related.map(({ site, text }) => place(site, text)),
    ...flag.stack.map(({ site, name }) =>
      place(site, site ? say('in-function', { name: name || say('anonymous') }) : name),
    ),
  ];
  const note = element(
    'details',
    'finding',
    element(
      'summary',
      '',
      element('b', '', flagTitle(flag)),
      ' ',
      element('small', '', flag.site?.caption),
      ' ',
      ...prose(flag.message),
    ),
    places.length > 0 && element('ol', '', ...places),
    flag.help && element('p', '', ...prose(flag.help)),
  );
  note.dataset.sort = flag.sort;
  return note;
}

/**
 * @param {Run} run
 * @param {(index: number) => void} openFlag
 */
export function flagsPanel(run, openFlag) {
  /** @type {Scene | undefined} */
  let scene;
  let opened = -1;

  /** @param {string} [sort] */
  const told = (sort) =>
    [...run.flags.keys()].filter((index) => {
      const flag = run.flags[index];
      return (sort ?? flag.sort) === flag.sort && !(scene && isSecret(flag, scene));
    });

  /** @param {string} [sort] */
  function openNext(sort) {
    const indices = told(sort);
    opened = indices.find((index) => index > opened) ?? indices[0] ?? -1;
    if (opened >= 0) openFlag(opened);
  }

  const badges = SORTS.map((sort) => {
    const button = element('button', 'badge');
    button.dataset.sort = sort;
    button.title = say('go-to-flag');
    button.addEventListener('click', () => openNext(sort));
    return { sort, button };
  });

  fill(byId('badges'), ...badges.map(({ button }) => button));

  const [first, second] = told('race').map((index) => {
    const { title, site } = run.flags[index];
    const link = element('button', 'cause', title, site && element('small', '', site.caption));
    link.addEventListener('click', () => openFlag(index));
    return { link, flag: run.flags[index] };
  });
  if (second)
    fill(
      byId('race'),
      element('b', '', say('race-heading')),
      first.link,
      say('comes-before'),
      second.link,
      second.flag.help,
    );

  return {
    openNext,
    /** @param {Scene} next */
    show(next) {
      scene = next;
      for (const { sort, button } of badges) {
        const unlisted = run.unlisted.filter((flag) => flag.sort === sort && !isSecret(flag, next));
        const count = told(sort).length + unlisted.length;
        fill(button, say(`${sort}-badge`, { count })).hidden = count === 0;
      }
      byId('race').hidden = told('race').length < 2;
    },
  };
}
