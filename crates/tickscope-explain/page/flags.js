// What the reader should not miss: errors, a stop, notices, findings and a race. Each sort has a badge.

import { byId, element, fill, prose } from './dom.js';

/** @import { Sort } from './data.js' */
/** @import { Flag, Run, Scene, Site } from './run.js' */

/** @type {Record<Sort, { title: string, badge: (count: number) => string }>} */
const SORTS = {
  stop: { title: 'stopped', badge: () => 'stopped' },
  error: { title: 'error', badge: (count) => (count === 1 ? '1 error' : `${count} errors`) },
  notice: { title: 'note', badge: (count) => (count === 1 ? '1 note' : `${count} notes`) },
  finding: { title: 'finding', badge: (count) => (count === 1 ? '1 finding' : `${count} findings`) },
  race: { title: 'race', badge: () => 'race' },
};

/**
 * In a quiz, a flag would tell what is to come.
 * @param {Flag} flag
 * @param {Scene} scene
 */
export const isSecret = (flag, { quiz, at }) => quiz && at < flag.at;

/** @param {Flag} flag */
export const flagTitle = ({ sort, title }) => (sort === 'finding' ? title : SORTS[sort].title);

/**
 * A flag in full, for its line in the source.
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
    ...flag.stack.map(({ site, name }) => place(site, site ? `in ${name || '(anonymous)'}` : name)),
  ];
  const note = element(
    'details',
    'finding',
    element('summary', '', element('b', '', flagTitle(flag)), ' ', ...prose(flag.message)),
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

  const badges = Object.entries(SORTS).map(([sort, { badge }]) => {
    const button = byId('badges').appendChild(element('button', 'badge'));
    button.dataset.sort = sort;
    button.title = 'Go to it (F)';
    button.addEventListener('click', () => openNext(sort));
    return { sort, badge, button };
  });

  const [first, second] = told('race').map((index) => {
    const { title, site } = run.flags[index];
    const link = element('button', 'cause', title, site && element('small', '', site.caption));
    link.addEventListener('click', () => openFlag(index));
    return { link, flag: run.flags[index] };
  });
  if (second)
    fill(byId('race'), element('b', '', 'Race'), first.link, 'comes before', second.link, second.flag.help);

  return {
    openNext,
    /** @param {Scene} next */
    show(next) {
      scene = next;
      for (const { sort, badge, button } of badges) {
        const count = told(sort).length;
        fill(button, badge(count)).hidden = count === 0;
      }
      byId('race').hidden = told('race').length < 2;
    },
  };
}
