// https://drafts.csswg.org/css-view-transitions-1/#algorithms
// Nothing is drawn, so the transition is only its promises, and the frames that it holds back.

const native = require('native:dom');
const loop = require('native:loop');
const { INTERNAL, checkInternal, defineInterface, domException } = require('../web/idl.js');
const { rulesOf } = require('./style-sources.js');
const { document } = require('./tree.js');
const { view } = require('./view.js');

/** The user agent's style sheet gives this. */
const USUAL_DURATION = 250;
/** Chromium skips a transition whose update takes longer. */
const PATIENCE = 4000;

/** @type {Transition | undefined} */
let active;

/** DEVIATION: the longest duration that a rule gives any of the pseudo-elements counts, whichever take part. */
function duration() {
  const { splitShorthand, toMilliseconds } = require('./motion-style.js');
  const rules = rulesOf(document);
  const stated = (rules ? native.viewTransitionStyles(rules) : []).flatMap(({ name, value }) =>
    /^animation(-duration)?$/.test(name)
      ? value
          .replace(/\([^)]*\)/g, '()')
          .split(',')
          .map((item) => toMilliseconds(splitShorthand(item).duration ?? '0s'))
      : [],
  );
  return stated.length ? Math.max(...stated) : USUAL_DURATION;
}

class Transition {
  /** @type {'capturing' | 'updating' | 'animating' | 'done'} */
  phase = 'capturing';
  updated = Promise.withResolvers();
  ready = Promise.withResolvers();
  finished = Promise.withResolvers();
  origin = loop.origin();
  object = new ViewTransition(INTERNAL, this);
  /** @type {(() => void) | undefined} */
  releaseFrames;
  /** @type {loop.TaskId | undefined} */
  alarm;

  /**
   * @param {Function | undefined} update
   * @param {Iterable<string>} types
   */
  constructor(update, types) {
    this.update = update;
    this.types = new Set(types);
  }

  start() {
    if (view.hidden)
      return this.skip(domException('InvalidStateError', 'Transition was aborted because of invalid state'));
    active?.skip();
    // oxlint-disable-next-line no-this-alias
    active = this;
    loop.inNextFrame('intersections', () => {
      if (this.phase !== 'capturing') return;
      this.phase = 'updating';
      this.releaseFrames = loop.holdRendering();
      this.queueUpdate();
      this.setAlarm('the view transition times out', PATIENCE, () =>
        this.skip(domException('TimeoutError', 'Transition was aborted because of timeout in DOM update')),
      );
    });
  }

  /** @type {(label: string, delay: number, steps: () => void) => void} */
  setAlarm(label, delay, steps) {
    this.alarm = loop.queueTask({ source: 'dom-manipulation', label, delay, origin: this.origin }, steps);
  }

  /** https://drafts.csswg.org/css-view-transitions-1/#call-the-update-callback */
  queueUpdate() {
    const { update, origin } = this;
    const label = 'view transition update';
    loop.queueTask({ source: 'dom-manipulation', label, origin }, () => {
      new Promise((resolve) => resolve(update && loop.invoke(update, undefined, [], label, origin))).then(
        () => {
          this.updated.resolve(undefined);
          if (this.phase === 'updating') this.animate();
          else this.finished.resolve(undefined);
        },
        (error) => {
          // Of the three that are rejected, only `updateCallbackDone` counts as unhandled.
          for (const { promise } of [this.ready, this.finished]) promise.catch(() => {});
          this.updated.reject(error);
          this.skip(error);
          this.finished.reject(error);
        },
      );
    });
  }

  /** https://drafts.csswg.org/css-view-transitions-1/#activate-view-transition */
  animate() {
    this.stopWaiting();
    this.phase = 'animating';
    this.ready.resolve(undefined);
    const end = () => void (this.phase === 'animating' && this.skip());
    this.setAlarm('the view transition ends, and needs a frame', duration(), () =>
      loop.inNextFrame('intersections', end),
    );
  }

  stopWaiting() {
    if (this.alarm !== undefined) loop.cancelTask(this.alarm);
    this.releaseFrames?.();
    this.releaseFrames = undefined;
  }

  /** @param {unknown} [reason] https://drafts.csswg.org/css-view-transitions-1/#skip-the-view-transition */
  skip(reason = domException('AbortError', 'Transition was skipped')) {
    const { phase } = this;
    if (phase === 'done') return;
    this.phase = 'done';
    if (active === this) active = undefined;
    this.stopWaiting();
    this.ready.reject(reason);
    if (phase === 'capturing') this.queueUpdate();
    if (phase === 'animating') this.finished.resolve(undefined);
  }
}

class ViewTransition {
  #transition;

  /**
   * @param {unknown} key
   * @param {Transition} transition
   */
  constructor(key, transition) {
    checkInternal(key);
    this.#transition = transition;
  }

  get updateCallbackDone() {
    return this.#transition.updated.promise;
  }
  get ready() {
    return this.#transition.ready.promise;
  }
  get finished() {
    return this.#transition.finished.promise;
  }
  get types() {
    return this.#transition.types;
  }
  skipTransition() {
    this.#transition.skip();
  }
}
defineInterface(ViewTransition);

class ViewTransitions {
  /** @param {any} [options] */
  startViewTransition(options) {
    const { update, types } =
      typeof options === 'function' ? { update: options, types: [] } : (options ?? {});
    const transition = new Transition(update ?? undefined, types ?? []);
    transition.start();
    return transition.object;
  }
  get activeViewTransition() {
    return active?.object ?? null;
  }
}

module.exports = { ViewTransition, ViewTransitions };
