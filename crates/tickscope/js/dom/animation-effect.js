// An animation's timing and keyframes: https://drafts.csswg.org/web-animations-1/#the-keyframeeffect-interface
// UNSUPPORTED: keyframes don't show in computed styles.

const { INTERNAL, checkInternal, defineInterface, toDictionary } = require('../web/idl.js');
const { progressOf } = require('./easing.js');
const { toElement } = require('./frame-watch.js');
const { wrap } = require('./node.js');

const DEFAULTS = {
  delay: 0,
  direction: 'normal',
  /** @type {number | string} */
  duration: 'auto',
  easing: 'linear',
  endDelay: 0,
  fill: 'auto',
  iterationStart: 0,
  iterations: 1,
};

/** What the effect and its animation share. */
class Timing {
  given = DEFAULTS;
  /** @type {{ currentTime: number | null, rate: number, update(): void } | undefined} */
  playback;

  get duration() {
    return +this.given.duration || 0;
  }
  get activeDuration() {
    return this.duration && this.duration * this.given.iterations;
  }
  get endTime() {
    return Math.max(0, this.given.delay + this.activeDuration + this.given.endDelay);
  }

  /** https://drafts.csswg.org/web-animations-1/#animation-effect-phases-and-states */
  get phase() {
    const { currentTime: time = null, rate = 1 } = this.playback ?? {};
    if (time === null) return 'idle';
    const start = Math.min(this.given.delay, this.endTime);
    const end = Math.min(this.given.delay + this.activeDuration, this.endTime);
    if (time < start || (time === start && rate < 0)) return 'before';
    return time > end || (time === end && rate >= 0) ? 'after' : 'active';
  }

  get isInEffect() {
    const { phase } = this;
    const fills = { before: 'backwards', after: 'forwards' };
    return phase === 'active' || (phase !== 'idle' && ['both', fills[phase]].includes(this.given.fill));
  }

  /** https://drafts.csswg.org/web-animations-1/#core-animation-effect-model */
  position() {
    if (!this.isInEffect) return { progress: null, currentIteration: null };
    const { delay, direction, easing, iterations, iterationStart } = this.given;
    const [time, isOver] = [(this.playback?.currentTime ?? 0) - delay, this.phase === 'after'];
    const overall = iterationStart + (isOver ? iterations : Math.max(0, time / this.duration) || 0);
    const simple = isOver && iterations && overall % 1 === 0 ? 1 : overall % 1;
    const currentIteration = Math.round(overall - simple);
    const turns = direction.startsWith('alternate') ? currentIteration : 0;
    const isBackwards = (turns + +direction.endsWith('reverse')) % 2;
    return { progress: progressOf(easing, isBackwards ? 1 - simple : simple), currentIteration };
  }

  /** @param {unknown} options */
  update(options) {
    const [given, next] = [toDictionary(options), { ...this.given }];
    for (const [key, initial] of Object.entries(DEFAULTS)) {
      const isNumber = typeof initial === 'number' || (key === 'duration' && given[key] !== 'auto');
      if (given[key] !== undefined) Reflect.set(next, key, isNumber ? +given[key] : `${given[key]}`);
    }
    if (next.duration !== 'auto' && !(+next.duration >= 0))
      throw new TypeError('duration must be non-negative or auto.');
    if (!(next.iterations >= 0)) throw new TypeError('iterationCount must be non-negative.');
    if (!Number.isFinite(next.delay + next.endDelay))
      throw new TypeError('The provided double value is non-finite.');
    this.given = next;
    this.playback?.update();
  }
}

/** @type {(effect: any) => Timing} */
let timingOf;

class AnimationEffect {
  #timing = new Timing();

  static {
    timingOf = (effect) => effect.#timing;
  }

  /** @param {unknown} key */
  constructor(key) {
    checkInternal(key);
  }

  getTiming() {
    return { ...this.#timing.given };
  }
  getComputedTiming() {
    const { given, duration, activeDuration, endTime, playback } = this.#timing;
    const fill = given.fill === 'auto' ? 'none' : given.fill;
    const localTime = playback?.currentTime ?? null;
    return { ...given, fill, duration, activeDuration, endTime, localTime, ...this.#timing.position() };
  }
  /** @param {unknown} options */
  updateTiming(options) {
    this.#timing.update(options);
  }
}
defineInterface(AnimationEffect);

/** @type {(keyframes: any) => Record<string, any>[]} From a list of frames, or from a list of values for each property. */
function toFrames(keyframes) {
  if (keyframes?.[Symbol.iterator]) return Array.from(keyframes, (frame) => ({ ...frame }));
  const lists = Object.entries(toDictionary(keyframes)).map(([name, values]) => ({
    name,
    values: [values].flat(),
  }));
  const length = Math.max(0, ...lists.map(({ values }) => values.length));
  return Array.from({ length }, (_, index) =>
    Object.fromEntries(
      lists.flatMap(({ name, values }) => (index < values.length ? [[name, values[index]]] : [])),
    ),
  );
}

class KeyframeEffect extends AnimationEffect {
  #target;
  #frames;
  #pseudoElement;

  /**
   * @param {unknown} target
   * @param {unknown} keyframes
   * @param {any} [options]
   */
  constructor(target, keyframes, options = undefined) {
    super(INTERNAL);
    this.#target = target === null ? null : toElement(target);
    this.#frames = toFrames(keyframes);
    this.#pseudoElement = options?.pseudoElement ?? null;
    timingOf(this).update(Object(options) === options ? options : { duration: options });
  }

  get target() {
    return wrap(this.#target);
  }
  set target(value) {
    this.#target = value === null ? null : toElement(value);
  }
  get pseudoElement() {
    return this.#pseudoElement;
  }
  getKeyframes() {
    return this.#frames.map(
      ({ offset = null, easing = 'linear', composite = 'auto', ...values }, index, all) => ({
        offset,
        easing,
        composite,
        ...Object.fromEntries(Object.entries(values).map(([name, value]) => [name, `${value}`])),
        computedOffset: offset ?? (all.length > 1 ? index / (all.length - 1) : 1),
      }),
    );
  }
  /** @param {unknown} keyframes */
  setKeyframes(keyframes) {
    this.#frames = toFrames(keyframes);
  }
}
defineInterface(KeyframeEffect);

module.exports = { AnimationEffect, KeyframeEffect, Timing, timingOf };
