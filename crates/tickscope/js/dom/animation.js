// https://drafts.csswg.org/web-animations-1/#the-animation-interface

const loop = require('native:loop');
const { defineHandlers } = require('../web/event-handlers.js');
const { EventTarget } = require('../web/event-target.js');
const { INTERNAL, checkInternal, defineInterface } = require('../web/idl.js');
const { Timing, timingOf } = require('./animation-effect.js');
const { Playback } = require('./playback.js');

class AnimationTimeline {
  /** @param {unknown} key */
  constructor(key) {
    checkInternal(key);
  }
  get currentTime() {
    loop.observeClock();
    return loop.now();
  }
}
class DocumentTimeline extends AnimationTimeline {
  constructor() {
    super(INTERNAL);
  }
}
const timeline = new DocumentTimeline();

/** @type {(animation: any) => Playback} */
let playbackOf;

class Animation extends EventTarget {
  #playback = new Playback(this);
  /** @type {any} */
  #effect = null;
  #id = '';

  static {
    playbackOf = (animation) => animation.#playback;
  }

  constructor(effect = /** @type {unknown} */ (null)) {
    super();
    this.#setEffect(effect);
  }

  /** @param {unknown} effect */
  #setEffect(effect) {
    const playback = this.#playback;
    playback.timing.playback = undefined;
    playback.timing = effect ? timingOf(effect) : new Timing();
    playback.timing.playback = playback;
    this.#effect = effect;
    playback.update();
  }

  get id() {
    return this.#id;
  }
  set id(value) {
    this.#id = `${value}`;
  }
  get effect() {
    return this.#effect;
  }
  set effect(value) {
    this.#setEffect(value);
  }
  get timeline() {
    return timeline;
  }
  get startTime() {
    loop.observeClock();
    return this.#playback.startTime;
  }
  set startTime(value) {
    this.#playback.setStartTime(value === null ? null : +value);
  }
  get currentTime() {
    loop.observeClock();
    return this.#playback.currentTime;
  }
  set currentTime(value) {
    if (value !== null) this.#playback.seek(+value);
  }
  get playbackRate() {
    return this.#playback.rate;
  }
  set playbackRate(value) {
    this.#playback.setRate(+value);
  }
  get playState() {
    return this.#playback.state;
  }
  get pending() {
    return !!this.#playback.pending;
  }
  get ready() {
    return this.#playback.ready.promise;
  }
  get finished() {
    return this.#playback.finished.promise;
  }
  /** DEVIATION: an animation that a later one hides is never removed. */
  get replaceState() {
    return 'active';
  }
  persist() {}

  play() {
    this.#playback.play();
  }
  pause() {
    this.#playback.pause();
  }
  finish() {
    this.#playback.finish();
  }
  cancel() {
    this.#playback.cancel();
  }
  reverse() {
    this.#playback.reverse();
  }
  /** @param {number} rate */
  updatePlaybackRate(rate) {
    this.#playback.setRate(+rate);
  }

  /** DEVIATION: it writes the nearest keyframe, since no value is interpolated. */
  commitStyles() {
    const { progress } = this.#playback.timing.position();
    const share = progress ?? (this.#playback.state === 'finished' ? +(this.#playback.rate > 0) : null);
    if (share === null || !this.#effect?.target) return;
    /** @type {Record<string, any>[]} */
    const frames = this.#effect.getKeyframes();
    const distanceOf = (/** @type {Record<string, any>} */ frame) => Math.abs(frame.computedOffset - share);
    const { style } = this.#effect.target;
    for (const frame of frames.toSorted((a, b) => distanceOf(b) - distanceOf(a))) {
      for (const [name, value] of Object.entries(frame)) {
        if (name.startsWith('--')) style.setProperty(name, value);
        else if (!['offset', 'computedOffset', 'easing', 'composite'].includes(name)) style[name] = value;
      }
    }
  }
}
defineHandlers(Animation.prototype, ['finish', 'cancel', 'remove']);

/** @type {(name: string, key: string) => new (internal: unknown, effect: unknown, value: string) => Animation} */
function madeByCss(name, key) {
  class OfCss extends Animation {
    #value;
    /**
     * @param {unknown} internal
     * @param {unknown} effect
     * @param {string} value
     */
    constructor(internal, effect, value) {
      checkInternal(internal);
      super(effect);
      this.#value = value;
    }
    get [key]() {
      return this.#value;
    }
  }
  return Object.defineProperty(OfCss, 'name', { value: name });
}
const CSSAnimation = madeByCss('CSSAnimation', 'animationName');
const CSSTransition = madeByCss('CSSTransition', 'transitionProperty');

for (const type of [AnimationTimeline, DocumentTimeline, Animation, CSSAnimation, CSSTransition])
  defineInterface(type);

module.exports = {
  Animation,
  AnimationTimeline,
  CSSAnimation,
  CSSTransition,
  DocumentTimeline,
  playbackOf,
  timeline,
};
