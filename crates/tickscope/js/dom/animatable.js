// `animate` and `getAnimations`: https://drafts.csswg.org/web-animations-1/#the-animatable-interface-mixin

/** @import { TreeNode } from './types.js' */
/** @import { Motion } from './motion-events.js' */
const loop = require('native:loop');
const { INTERNAL } = require('../web/idl.js');
const { KeyframeEffect } = require('./animation-effect.js');
const { Animation, CSSAnimation, CSSTransition, playbackOf, timeline } = require('./animation.js');
const { activeMotions, cancel, elapsedOf, retime, setAlarm } = require('./motion-events.js');
const { nodeOf, wrap } = require('./node.js');
const { finishDueAnimations, playing } = require('./playback.js');
const { flushStyles } = require('./style-sources.js');
const { lineageOf, rootOf } = require('./tree.js');

/** @param {Motion} motion Gets an object, and each of the two follows what happens to the other. */
function expose(motion) {
  const { element, kind, name, duration, delay, iterations } = motion;
  const fill = kind === 'transition' ? 'backwards' : 'none';
  const effect = new KeyframeEffect(wrap(element), null, { duration, delay, iterations, fill });
  const playback = playbackOf(
    new (kind === 'transition' ? CSSTransition : CSSAnimation)(INTERNAL, effect, name),
  );
  playback.isOfCss = true;
  const follow = () => {
    playback.onChange = undefined;
    if (motion.cancelled) return playback.cancel();
    const elapsed = elapsedOf(motion);
    if (motion.pausedAt !== undefined) playback.holdTime = elapsed;
    playback.startTime = null;
    playback.setStartTime(motion.pausedAt === undefined ? loop.now() - elapsed : null);
    playback.onChange = lead;
  };
  const lead = () => {
    const { currentTime, state } = playback;
    motion.onChange = undefined;
    if (currentTime === null) cancel(element, (...own) => own[0] === kind && own[1] === name);
    else retime(motion, currentTime, state === 'paused');
    motion.onChange = follow;
  };
  motion.onChange = follow;
  motion.beforeEvents = finishDueAnimations;
  follow();
  setAlarm();
}

/** @type {(isWanted: (target: TreeNode) => boolean) => unknown[]} Those that have yet to end, or that fill. */
function relevantAnimations(isWanted) {
  flushStyles();
  for (const motion of activeMotions()) if (!motion.onChange && isWanted(motion.element)) expose(motion);
  for (const it of playing) if (it.finished.isResolved && !it.timing.isInEffect) playing.delete(it);
  const found = [...playing].filter(({ object, state, timing }) => {
    const target = object.effect?.target;
    return target && isWanted(nodeOf(target)) && (state !== 'finished' || timing.isInEffect);
  });
  /** @param {unknown} object */
  const rankOf = (object) => (object instanceof CSSTransition ? 0 : object instanceof CSSAnimation ? 1 : 2);
  return found
    .sort((a, b) => rankOf(a.object) - rankOf(b.object) || a.serial - b.serial)
    .map((it) => it.object);
}

class Animatable {
  /** @type {(keyframes: unknown, options?: any) => Animation} */
  animate(keyframes, options = undefined) {
    const animation = new Animation(new KeyframeEffect(this, keyframes, options));
    animation.id = options?.id ?? '';
    playbackOf(animation).play();
    return animation;
  }
  /** @param {{ subtree?: boolean }} [options] */
  getAnimations(options) {
    const own = nodeOf(this);
    return relevantAnimations((target) =>
      options?.subtree ? lineageOf(target).includes(own) : target === own,
    );
  }
}

class AnimationScope {
  getAnimations() {
    return relevantAnimations((target) => rootOf(target) === nodeOf(this));
  }
}

class DocumentAnimations {
  get timeline() {
    return timeline;
  }
}

module.exports = { Animatable, AnimationScope, DocumentAnimations };
