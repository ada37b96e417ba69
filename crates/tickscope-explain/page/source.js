// Marks the current line, its callers and the flags in the listing, and lists the flags under it.

import { byId, fill, reveal, tint } from './dom.js';
import { flagNote, isSecret } from './flags.js';

/**
 * @import { Listing } from './listing.js'
 * @import { Flag, Run, Scene, Site } from './run.js'
 */

/**
 * @typedef {object} SourceOptions
 * @property {(file: number) => string} [sheetOf] The id of the sheet that has a file of the run.
 * @property {(note: HTMLDetailsElement, flag: Flag) => void} [extendNote]
 * @property {boolean} [keepsStill] The reader is editing, so the first scene leaves the listing where it is.
 */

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

/**
 * @param {Run} run
 * @param {Listing} listing
 * @param {SourceOptions} options
 */
export function sourcePanel(run, listing, { sheetOf = String, extendNote, keepsStill = false }) {
  const notes = run.flags.map((flag) => flagNote(flag, point));
  for (const [index, note] of notes.entries()) extendNote?.(note, run.flags[index]);
  // A race has its banner.
  fill(byId('notes'), ...notes.filter((note) => note.dataset.sort !== 'race'));
  /** @type {HTMLElement[]} */
  let marked = [];

  /** @param {Site | null} site */
  const rowAt = (site) =>
    site && site.file !== null ? listing.row(sheetOf(site.file), site.line) : undefined;

  /**
   * @param {Site | null} site
   * @param {string} how
   * @param {string} track
   */
  function mark(site, how, track) {
    const row = rowAt(site);
    if (!row) return undefined;
    row.dataset.mark = how;
    marked.push(tint(row, track));
    return row;
  }

  /** @param {Flag} flag */
  function markFlag({ site, sort }) {
    const row = rowAt(site);
    if (!row) return;
    row.dataset.sort ??= sort;
    marked.push(row);
  }

  function unmark() {
    for (const { dataset } of marked) for (const key of ['mark', 'sort']) delete dataset[key];
    marked = [];
  }

  /** @param {Site | null} site */
  function scrollTo(site) {
    const row = rowAt(site);
    if (!row || !site || site.file === null) return;
    listing.open(sheetOf(site.file));
    reveal(byId('source'), row);
  }

  /** @param {Site} site Marks and shows this line, whatever is running. */
  function point(site) {
    mark(site, 'related', 'flag');
    scrollTo(site);
  }

  /** @param {Scene} scene */
  function markStep({ site, stack, step, running }) {
    if (!step) return;
    for (const call of stack) mark(call.site, 'caller', step.track);
    const current = mark(site, running ? 'current' : 'next', step.track);
    if (!site || !current || (step.track === 'script' && stack.length === 0)) return;
    const word = wordAt(current, site.column);
    if (!word) return;
    word.dataset.mark = 'word';
    marked.push(word);
  }

  return {
    /** @param {Scene} scene */
    show(scene) {
      unmark();
      listing.hideComments(scene.quiz && !scene.isOver);
      for (const [index, flag] of run.flags.entries()) {
        notes[index].hidden = isSecret(flag, scene);
        if (!notes[index].hidden) markFlag(flag);
      }
      for (const group of [scene.pending, ...scene.queues.values()]) {
        for (const entry of group.first) mark(entry.site, 'queued', entry.track);
      }
      markStep(scene);
      if (!keepsStill) scrollTo(scene.site);
      keepsStill = false;
    },

    /** @param {number} index */
    openFlag(index) {
      const { site, related } = run.flags[index];
      for (const [other, note] of notes.entries()) note.open = other === index;
      notes[index].scrollIntoView({ block: 'nearest' });
      if (!rowAt(site)) return;
      unmark();
      for (const place of related) mark(place.site, 'related', 'flag');
      mark(site, 'current', 'flag');
      scrollTo(site);
    },

    close() {
      unmark();
      fill(byId('notes'));
    },
  };
}
