// How a media element loads, plays and pauses, for the sake of its events and promises: https://html.spec.whatwg.org/#media-elements
// DEVIATION: nothing is decoded, so any bytes will do, and playback never ends. No play is refused for want of a gesture.

/** @import { TreeNode } from './types.js' */
/** @typedef {PromiseWithResolvers<void>} Play */
const loop = require('native:loop');
const { dom } = require('../hosts/profile.js');
const { domException } = require('../web/idl.js');
const { fireAt } = require('./fire.js');
const { fetchResource, resolveUrl } = require('./resources.js');
const { attributeOf, childrenOf, hasAttribute } = require('./tree.js');

const [EMPTY, IDLE, LOADING, NO_SOURCE] = [0, 1, 2, 3];
const [HAVE_NOTHING, HAVE_ENOUGH_DATA] = [0, 4];
const SRC_NOT_SUPPORTED = 4;

class MediaState {
  networkState = EMPTY;
  readyState = HAVE_NOTHING;
  paused = true;
  currentSrc = '';
  /** @type {{ code: number, message: string } | null} */
  error = null;
  #element;
  #canAutoplay = true;
  /** @type {Play[]} */
  #plays = [];
  /** @type {Map<loop.TaskId, (() => void) | undefined>} The tasks that are waiting, and the promises that each settles. */
  #tasks = new Map();
  /** Counts the loads, so that an abandoned one can tell. */
  #loads = 0;

  /** @param {TreeNode} element */
  constructor(element) {
    this.#element = element;
  }

  /** @type {(type: string, settle?: () => void) => void} Queues an event, which `settle` follows. */
  announce(type, settle) {
    const task = loop.queueTask({ source: 'media', label: `${type} event` }, () => {
      this.#tasks.delete(task);
      fireAt(this.#element, type);
      settle?.();
    });
    this.#tasks.set(task, settle);
  }

  /** @type {(name?: string, message?: string) => () => void} Takes the pending plays, to resolve them or to reject them so. */
  #takePlays(name, message = '') {
    const plays = this.#plays.splice(0);
    return () => plays.forEach((play) => (name ? play.reject(domException(name, message)) : play.resolve()));
  }

  /** https://html.spec.whatwg.org/#media-element-load-algorithm */
  load() {
    for (const [task, settle] of this.#tasks) {
      loop.cancelTask(task);
      settle?.();
    }
    this.#tasks.clear();
    if (this.networkState === LOADING || this.networkState === IDLE) this.announce('abort');
    if (this.networkState !== EMPTY) {
      this.announce('emptied');
      this.readyState = HAVE_NOTHING;
      this.paused = true;
      this.#takePlays('AbortError', 'The play() request was interrupted by a new load request.')();
    }
    this.error = null;
    this.#canAutoplay = true;
    this.selectResource();
  }

  /** https://html.spec.whatwg.org/#concept-media-load-algorithm UNSUPPORTED: falling back on a second `source`. */
  selectResource() {
    const load = ++this.#loads;
    this.networkState = NO_SOURCE;
    loop.queueMicrotask('select a media resource', () => {
      if (load !== this.#loads) return;
      const holder = [this.#element, ...childrenOf(this.#element)].find((it) => hasAttribute(it, 'src'));
      this.networkState = holder ? LOADING : EMPTY;
      if (!holder) return;
      const src = attributeOf(holder, 'src') ?? '';
      this.currentSrc = resolveUrl(src) ?? '';
      this.announce('loadstart');
      /** @param {boolean} loaded */
      const finish = (loaded) => void (load === this.#loads && (loaded ? this.#becomeReady() : this.#fail()));
      if (/^(data|blob):/.test(src))
        loop.queueTask({ source: 'media', label: 'media loads', delay: 1 }, () => finish(true));
      else fetchResource('media', src, (resource) => finish(resource !== null));
    });
  }

  #becomeReady() {
    this.networkState = IDLE;
    this.readyState = HAVE_ENOUGH_DATA;
    for (const type of ['durationchange', 'loadedmetadata', 'loadeddata', 'canplay']) this.announce(type);
    if (!this.paused) this.announce('playing', this.#takePlays());
    else if (this.#canAutoplay && hasAttribute(this.#element, 'autoplay')) this.#start();
    this.announce('canplaythrough');
  }

  #fail() {
    const message = 'Failed to load because no supported source was found.';
    this.networkState = NO_SOURCE;
    this.error = { code: SRC_NOT_SUPPORTED, message };
    const reject = this.#takePlays('NotSupportedError', message);
    if (dom?.rejectsPlayBeforeError) reject();
    this.announce('error', reject);
  }

  #start() {
    loop.notice('media is not decoded: its time stands still, and it never ends');
    this.paused = false;
    this.announce('play');
    if (this.readyState === HAVE_NOTHING) this.announce('waiting');
    else this.announce('playing', this.#takePlays());
  }

  /** https://html.spec.whatwg.org/#dom-media-play */
  play() {
    if (this.error)
      return Promise.reject(domException('NotSupportedError', 'The element has no supported sources.'));
    /** @type {Play} */
    const play = Promise.withResolvers();
    this.#plays.push(play);
    this.#canAutoplay = false;
    if (this.networkState === EMPTY) this.selectResource();
    if (this.paused) this.#start();
    else if (this.readyState !== HAVE_NOTHING)
      loop.queueTask({ source: 'media', label: 'play() is fulfilled' }, this.#takePlays());
    return play.promise;
  }

  /** https://html.spec.whatwg.org/#internal-pause-steps */
  pause() {
    this.#canAutoplay = false;
    if (this.paused) return;
    this.paused = true;
    if (this.readyState !== HAVE_NOTHING) this.announce('timeupdate');
    this.announce(
      'pause',
      this.#takePlays('AbortError', 'The play() request was interrupted by a call to pause().'),
    );
  }
}

module.exports = { MediaState, EMPTY };
