// The members of `audio` and `video`.

/** @import { TreeNode } from './types.js' */
const loop = require('native:loop');
const { INTERNAL, checkInternal, defineInterface, domException } = require('../web/idl.js');
const { EMPTY, MediaState } = require('./media-state.js');
const { nodeOf } = require('./node.js');
const { document, hasAttribute, watchers } = require('./tree.js');

/** @type {(element: TreeNode) => MediaState} */
const stateOf = (element) => ((element.parts ??= {}).media ??= new MediaState(element));

/** @type {(object: unknown) => { muted: boolean, volume: number, playbackRate: number, currentTime: number }} */
function settingsOf(object) {
  const element = nodeOf(object);
  return ((element.parts ??= {}).settings ??= {
    muted: hasAttribute(element, 'muted'),
    volume: 1,
    playbackRate: 1,
    currentTime: 0,
  });
}

/** @type {(object: unknown, name: 'muted' | 'volume' | 'playbackRate', value: unknown, event: string) => void} */
function change(object, name, value, event) {
  if (settingsOf(object)[name] === value) return;
  Reflect.set(settingsOf(object), name, value);
  stateOf(nodeOf(object)).announce(event);
}

/** @type {(element: TreeNode, isNewSource: boolean) => void} */
function offerSource(element, isNewSource) {
  if (element.document !== document) return;
  if (isNewSource) stateOf(element).load();
  else if (stateOf(element).networkState === EMPTY) stateOf(element).selectResource();
}

watchers.push({
  disconnected(element) {
    const state = element.parts?.media;
    if (state)
      loop.queueMicrotask(
        'pause media that has left the page',
        () => void (element.connected || state.pause()),
      );
  },
});

/** Nothing is decoded, so no time is ever covered. */
class TimeRanges {
  /** @param {unknown} key */
  constructor(key) {
    checkInternal(key);
  }
  get length() {
    return 0;
  }
  start() {
    throw domException('IndexSizeError', 'The index provided is greater than the maximum bound (0).');
  }
  end() {
    this.start();
  }
}
defineInterface(TimeRanges);
const noRanges = () => new TimeRanges(INTERNAL);

class Media {
  get buffered() {
    return noRanges();
  }
  get played() {
    return noRanges();
  }
  get seekable() {
    return noRanges();
  }
  get duration() {
    return NaN;
  }
  get ended() {
    return false;
  }
  get seeking() {
    return false;
  }
  get muted() {
    return settingsOf(this).muted;
  }
  set muted(value) {
    change(this, 'muted', !!value, 'volumechange');
  }
  get volume() {
    return settingsOf(this).volume;
  }
  set volume(value) {
    if (!(value >= 0 && value <= 1))
      throw domException('IndexSizeError', `The volume provided (${value}) is outside the range [0, 1].`);
    change(this, 'volume', +value, 'volumechange');
  }
  get playbackRate() {
    return settingsOf(this).playbackRate;
  }
  set playbackRate(value) {
    change(this, 'playbackRate', +value, 'ratechange');
  }
  get currentTime() {
    return settingsOf(this).currentTime;
  }
  set currentTime(value) {
    const state = stateOf(nodeOf(this));
    settingsOf(this).currentTime = +value;
    if (state.readyState) for (const type of ['seeking', 'timeupdate', 'seeked']) state.announce(type);
  }

  play() {
    return stateOf(nodeOf(this)).play();
  }
  pause() {
    stateOf(nodeOf(this)).pause();
  }
  load() {
    stateOf(nodeOf(this)).load();
  }
  /** @param {unknown} type */
  canPlayType(type) {
    return /^(audio|video)\//.test(`${type}`) ? 'maybe' : '';
  }
}

for (const name of /** @type {const} */ (['paused', 'readyState', 'networkState', 'error', 'currentSrc'])) {
  Object.defineProperty(Media.prototype, name, {
    get() {
      return stateOf(nodeOf(this))[name];
    },
  });
}

module.exports = { Media, TimeRanges, offerSource };
