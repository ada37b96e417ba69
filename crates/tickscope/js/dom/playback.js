// When an animation starts, pauses and ends, with its promises and events.
// https://drafts.csswg.org/web-animations-1/#animations

const loop = require('native:loop');
const { fire, listenersOf } = require('../web/event-target.js');
const { domException } = require('../web/idl.js');
const { Timing } = require('./animation-effect.js');

/** A promise that is made only if the program asks for it, and whose rejection counts as handled. */
class LazyPromise {
  /** @type {PromiseWithResolvers<unknown> | undefined} */
  #made;
  /** @type {unknown} */
  #value;
  isResolved = false;

  get promise() {
    this.#made ??= Promise.withResolvers();
    if (this.isResolved) this.#made.resolve(this.#value);
    return this.#made.promise;
  }
  /** @param {unknown} value */
  resolve(value) {
    [this.isResolved, this.#value] = [true, value];
    this.#made?.resolve(value);
    return this;
  }
  abort() {
    if (this.isResolved || !this.#made) return;
    this.#made.promise.catch(() => {});
    this.#made.reject(domException('AbortError', 'The user aborted a request.'));
  }
}

/** @type {Set<Playback>} Those that aren't idle, but for the finished ones that `getAnimations` has seen out. */
const playing = new Set();
let made = 0;

class Playback {
  serial = made++;
  timing = new Timing();
  /** @type {number | null} */
  startTime = null;
  /** @type {number | null} */
  holdTime = null;
  rate = 1;
  /** Then the frame for its end event finishes it. */
  isOfCss = false;
  /** @type {'play' | 'pause' | null} */
  pending = null;
  finished = new LazyPromise();
  /** @type {(() => void) | undefined} For CSS, whose events must follow what the program does here. */
  onChange;
  /** @type {loop.TaskId | undefined} */
  #alarm;

  /** @param {any} object Its `Animation`. */
  constructor(object) {
    this.object = object;
    this.ready = new LazyPromise().resolve(object);
  }

  get #unconstrainedTime() {
    return this.startTime === null ? null : (loop.now() - this.startTime) * this.rate;
  }
  get currentTime() {
    const time = this.#unconstrainedTime;
    if (this.holdTime !== null || time === null) return this.holdTime;
    return this.rate > 0 ? Math.min(time, this.timing.endTime) : Math.max(time, 0);
  }
  /** @param {number | null} time */
  #isAtTheEnd(time) {
    return time !== null && (this.rate > 0 ? time >= this.timing.endTime : this.rate < 0 && time <= 0);
  }

  /** https://drafts.csswg.org/web-animations-1/#play-states */
  get state() {
    const time = this.currentTime;
    if (time === null && !this.pending) return 'idle';
    if (this.pending === 'pause' || (this.startTime === null && !this.pending)) return 'paused';
    return this.#isAtTheEnd(time) ? 'finished' : 'running';
  }

  /** @param {number} time */
  seek(time) {
    if (this.startTime === null || !this.rate || this.#isAtTheEnd(time)) this.holdTime = time;
    else this.holdTime = null;
    if (this.startTime !== null && this.rate) this.startTime = loop.now() - time / this.rate;
    this.update();
  }

  /** @param {number | null} time */
  setStartTime(time) {
    this.holdTime = time === null || !this.rate ? this.currentTime : null;
    this.startTime = time;
    this.#becomeReady();
    this.update();
  }

  /** @param {number} rate */
  setRate(rate) {
    const time = this.currentTime;
    this.rate = rate;
    if (time !== null) this.seek(time);
  }

  #rewind() {
    if (this.rate < 0 && this.timing.endTime === Infinity)
      throw domException(
        'InvalidStateError',
        'Cannot play reversed Animation with infinite target effect end.',
      );
    this.holdTime = this.rate < 0 ? this.timing.endTime : 0;
  }

  /** https://drafts.csswg.org/web-animations-1/#playing-an-animation-section */
  play() {
    const time = this.currentTime;
    if (time === null || time < 0 || time > this.timing.endTime || this.#isAtTheEnd(time)) this.#rewind();
    if (this.holdTime !== null) this.#awaitFrame('play');
  }

  /** https://drafts.csswg.org/web-animations-1/#reversing-an-animation-section */
  reverse() {
    [this.holdTime, this.startTime, this.rate] = [this.currentTime, null, -this.rate];
    this.play();
  }

  /** https://drafts.csswg.org/web-animations-1/#pausing-an-animation-section */
  pause() {
    if (this.state === 'paused') return;
    this.holdTime = this.currentTime;
    if (this.holdTime === null) this.#rewind();
    this.#awaitFrame('pause');
  }

  /** @param {'play' | 'pause'} task */
  #awaitFrame(task) {
    if (!this.pending) {
      this.ready = new LazyPromise();
      loop.inNextFrame('intersections', () => {
        if (this.pending === 'play' && this.rate) {
          this.startTime = loop.now() - (this.holdTime ?? 0) / this.rate;
          if (!this.#isAtTheEnd(this.holdTime)) this.holdTime = null;
        }
        this.#becomeReady();
        this.update();
      });
    }
    [this.pending, this.startTime] = [task, null];
    this.update();
  }

  #becomeReady() {
    this.pending = null;
    this.ready.resolve(this.object);
  }

  /** https://drafts.csswg.org/web-animations-1/#finishing-an-animation-section */
  finish() {
    const limit = this.rate > 0 ? this.timing.endTime : 0;
    if (!this.rate || limit === Infinity)
      throw domException('InvalidStateError', 'Cannot finish Animation with an infinite target effect end.');
    [this.startTime, this.holdTime] = [loop.now() - limit / this.rate, limit];
    this.#becomeReady();
    this.update(true);
  }

  /** https://drafts.csswg.org/web-animations-1/#canceling-an-animation-section */
  cancel() {
    if (this.state === 'idle') return;
    if (this.pending) {
      this.ready.abort();
      this.ready = new LazyPromise().resolve(this.object);
    }
    this.finished.abort();
    this.finished = new LazyPromise();
    this.pending = this.startTime = this.holdTime = null;
    this.#queueEvent('cancel');
    this.update();
  }

  /** https://drafts.csswg.org/web-animations-1/#updating-the-finished-state */
  update(notifiesAtOnce = false) {
    if (this.holdTime !== null && this.startTime !== null && this.rate && !this.#isAtTheEnd(this.holdTime)) {
      // The effect has been made longer.
      this.holdTime = null;
    }
    const { state } = this;
    if (state === 'idle') playing.delete(this);
    else playing.add(this);
    if (state !== 'finished' && this.finished.isResolved) this.finished = new LazyPromise();
    if (state === 'finished' && !this.finished.isResolved) {
      if (notifiesAtOnce) this.#notify();
      else loop.queueMicrotask('the animation has finished', () => this.#notify());
    }
    this.#setAlarm(state);
    this.onChange?.();
  }

  #notify() {
    if (this.state !== 'finished' || this.finished.isResolved) return;
    this.finished.resolve(this.object);
    this.#queueEvent('finish');
  }

  /** @param {string} state */
  #setAlarm(state) {
    if (this.#alarm !== undefined) loop.cancelTask(this.#alarm);
    if (state !== 'running' || this.startTime === null || !this.rate) return;
    if (this.isOfCss && this.rate === 1) return;
    const delay = this.startTime + (this.rate > 0 ? this.timing.endTime / this.rate : 0) - loop.now();
    if (delay === Infinity) return;
    // Chromium updates the timing before it sends any of a frame's events.
    this.#alarm = loop.queueTask(
      {
        source: 'dom-manipulation',
        label: 'an animation ends, and needs a frame',
        delay: Math.max(0, delay),
      },
      () => loop.inNextFrame('media', finishDueAnimations),
    );
  }

  /** @param {string} type */
  #queueEvent(type) {
    if (!listenersOf(this.object, type).length) return;
    const init = { currentTime: this.currentTime, timelineTime: loop.now() };
    loop.inNextFrame('events', () =>
      fire(this.object, new (require('./ui-events.js').AnimationPlaybackEvent)(type, init)),
    );
  }
}

/** What waits for their promises runs before the frame's events. */
function finishDueAnimations() {
  const due = [...playing].filter((it) => !it.finished.isResolved && it.state === 'finished');
  if (due.length) loop.call(() => due.forEach((it) => it.update(true)), undefined, [], 'animations finish');
}

module.exports = { Playback, finishDueAnimations, playing };
