// https://drafts.csswg.org/cssom-view/#the-mediaquerylist-interface

const loop = require('native:loop');
const { eventClass, member } = require('../web/event-class.js');
const { defineHandlers } = require('../web/event-handlers.js');
const { EventTarget, fire } = require('../web/event-target.js');
const { INTERNAL, checkArguments, checkInternal, defineInterface } = require('../web/idl.js');
const { matchesMedia } = require('./media-queries.js');
const { watchers } = require('./tree.js');

const MediaQueryListEvent = eventClass('MediaQueryListEvent', {
  media: member.string,
  matches: member.boolean,
});
const { addEventListener, removeEventListener } = EventTarget.prototype;

/** @type {{ list: MediaQueryList, media: string, matched: boolean }[]} The oldest first. */
const reported = [];

class MediaQueryList extends EventTarget {
  #media;

  /**
   * @param {unknown} key
   * @param {string} media
   */
  constructor(key, media) {
    checkInternal(key);
    super();
    this.#media = media;
    reported.push({ list: this, media, matched: matchesMedia(media) });
  }

  get media() {
    return this.#media;
  }
  get matches() {
    return matchesMedia(this.#media);
  }
  /** @param {unknown} callback */
  addListener(callback) {
    addEventListener.call(this, 'change', callback);
  }
  /** @param {unknown} callback */
  removeListener(callback) {
    removeEventListener.call(this, 'change', callback);
  }
}
defineInterface(MediaQueryList);
defineHandlers(MediaQueryList.prototype, ['change']);

const changed = () => reported.filter(({ media, matched }) => matchesMedia(media) !== matched);

/** https://drafts.csswg.org/cssom-view/#evaluate-media-queries-and-report-changes */
function reportChanges() {
  for (const entry of changed()) {
    entry.matched = !entry.matched;
    fire(entry.list, new MediaQueryListEvent('change', { media: entry.media, matches: entry.matched }));
  }
}

watchers.push({ windowResized: () => loop.inNextFrame('media', reportChanges) });

/** @param {unknown} query */
function matchMedia(query) {
  checkArguments(arguments.length, 1, 'matchMedia');
  return new MediaQueryList(INTERNAL, `${query}`.trim().replace(/\s*:\s*/g, ': '));
}

/** @global matchMedia */
module.exports = { MediaQueryList, MediaQueryListEvent, matchMedia, reportChanges };
