// The events of running transitions and animations. Each is sent in the first frame at or after its time.
// https://drafts.csswg.org/web-animations/#update-animations-and-send-events

/** @import { Timing, TreeNode } from './types.js' */
/** @typedef {'transition' | 'animation'} Kind */
/** @typedef {{ stage: string, time: number }} Due */
/** @typedef {{ from?: string, shortening?: number }} Reversible What a transition needs to be turned back. */
/** @typedef {Timing & Reversible & { element: TreeNode, kind: Kind, begins: number, due: Due[], cancelled?: boolean } & Control} Motion */
/** @typedef {{ pausedAt?: number, isPausedByCss?: boolean, onChange?: () => void, beforeEvents?: () => void }} Control `pausedAt` is its elapsed time. */
const loop = require('native:loop');
const { listenerWatchers } = require('../web/listeners.js');
const { fireAt, isHeard } = require('./fire.js');
const { isInPage } = require('./tree.js');

/** @type {Motion[]} A finished animation stays, so that it doesn't start again. */
let motions = [];
/** @type {loop.TaskId | undefined} */
let alarm;
let frameQueued = false;

/** @type {(element: TreeNode, kind: Kind, timing: Timing & Reversible) => void} */
function start(element, kind, timing) {
  let motion = motions.find(
    (it) => it.element === element && it.kind === kind && it.name === timing.name && !it.cancelled,
  );
  if (!motion) {
    const now = loop.now();
    motion = { ...timing, element, kind, begins: now + timing.delay, due: [], isPausedByCss: false };
    motion.due = [...(kind === 'transition' ? [{ stage: 'run', time: now }] : []), ...stagesOf(motion, now)];
    motions.push(motion);
    setAlarm();
  }
  if (motion.isPausedByCss === timing.isPaused) return;
  motion.isPausedByCss = timing.isPaused;
  retime(motion, elapsedOf(motion), timing.isPaused);
}

/** @type {(motion: Motion, now: number) => Due[]} */
function stagesOf({ begins, duration, iterations }, now) {
  const next = Math.max(1, Math.floor((now - begins) / duration) + 1);
  return [
    { stage: 'start', time: Math.max(now, begins) },
    ...(next < iterations && duration ? [{ stage: 'iteration', time: begins + next * duration }] : []),
    { stage: 'end', time: begins + (duration && duration * iterations) },
  ];
}

/** @type {(motion: Motion) => number} Its delay counts too. */
const elapsedOf = (motion) => motion.pausedAt ?? loop.now() - motion.begins + motion.delay;

/** @type {(motion: Motion, elapsed: number, isPaused: boolean) => void} */
function retime(motion, elapsed, isPaused) {
  const now = loop.now();
  const isAhead = (/** @type {string} */ stage) => motion.due.some((it) => it.stage === stage);
  motion.begins = now - elapsed + motion.delay;
  motion.pausedAt = isPaused ? elapsed : undefined;
  const stages = stagesOf(motion, now).filter(
    ({ stage, time }) => isAhead(stage) || (stage !== 'start' && time > now),
  );
  motion.due = [
    ...motion.due.filter(({ stage }) => stage === 'run'),
    ...stages.map(({ stage, time }) => ({ stage, time: isPaused && time > now ? Infinity : time })),
  ];
  setAlarm();
  motion.onChange?.();
}

const activeMotions = () => motions.filter((it) => !it.cancelled && isInPage(it.element));

/** @type {(element: TreeNode, test: (kind: Kind, name: string) => boolean) => void} */
function cancel(element, test) {
  for (const motion of motions) {
    if (motion.element !== element || motion.cancelled || !test(motion.kind, motion.name)) continue;
    const now = loop.now();
    motion.cancelled = true;
    motion.due = motion.due.some(({ time }) => time > now) ? [{ stage: 'cancel', time: now }] : [];
    setAlarm();
    motion.onChange?.();
  }
}

/**
 * A transition that is turned back takes only as long as the way that it has come: https://drafts.csswg.org/css-transitions/#reversing
 * @type {(element: TreeNode, change: { name: string, to: string }) => number} The share of its duration.
 */
function shorteningOf(element, { name, to }) {
  const running = motions.find(
    (it) => it.element === element && it.kind === 'transition' && it.name === name && !it.cancelled,
  );
  if (running?.from !== to) return 1;
  const { easing, begins, duration, shortening = 1 } = running;
  // Within one task no time passes for it, though reading the clock moves ours.
  const elapsed = loop.now() - begins;
  const progress = elapsed < 1 ? 0 : require('./easing.js').progressOf(easing, elapsed / duration);
  return Math.min(1, Math.abs(progress * shortening + 1 - shortening));
}

/** Asks for a frame when the next event that has a listener is due, or the end of one that has an `Animation`. */
function setAlarm() {
  if (alarm !== undefined) loop.cancelTask(alarm);
  const heard = motions.flatMap((motion) =>
    motion.due
      .filter(
        ({ stage, time }) =>
          time < Infinity &&
          ((stage === 'end' && motion.beforeEvents) || isHeard(motion.element, motion.kind + stage)),
      )
      .map((due) => ({ ...due, motion })),
  );
  if (!heard.length || frameQueued) return;
  const { time, motion } = heard.reduce((first, other) => (other.time < first.time ? other : first));
  const delay = time - loop.now();
  if (delay <= 0) return queueFrame();
  // An endless spinner must not keep the run going.
  const weak = heard.every((it) => it.motion.iterations === Infinity);
  alarm = loop.queueTask(
    { source: 'dom-manipulation', label: `CSS ${motion.kind} of ${motion.name} needs a frame`, delay, weak },
    queueFrame,
  );
}

function queueFrame() {
  frameQueued = true;
  loop.inNextFrame('events', sendDueEvents);
}

function sendDueEvents() {
  motions.find((it) => it.beforeEvents)?.beforeEvents?.();
  const now = loop.now();
  const ready = motions.flatMap((motion) => takeDue(motion, now).map((due) => ({ ...due, motion })));
  motions = motions.filter(
    (it) => isInPage(it.element) && (it.due.length || (it.kind === 'animation' && !it.cancelled)),
  );
  for (const { stage, time, motion } of ready.toSorted((a, b) => a.time - b.time)) {
    const { element, kind, name, begins } = motion;
    const elapsedTime =
      stage === 'run' || stage === 'start' ? 0 : Math.max(0, Math.round(time - begins) / 1000);
    const init = { bubbles: true, elapsedTime, propertyName: name, animationName: name };
    if (isInPage(element))
      fireAt(element, kind + stage, init, kind === 'transition' ? 'TransitionEvent' : 'AnimationEvent');
  }
  frameQueued = false;
  setAlarm();
}

/** @type {(motion: Motion, now: number) => Due[]} */
function takeDue(motion, now) {
  const { due, begins, duration, iterations } = motion;
  motion.due = due.filter(({ time }) => time > now);
  const next = Math.floor((now - begins) / duration) + 1;
  if (next < iterations && due.some(({ stage, time }) => stage === 'iteration' && time <= now)) {
    motion.due.push({ stage: 'iteration', time: begins + next * duration });
  }
  return due.filter(({ time }) => time <= now);
}

// A new listener must not be told of what happened while nobody listened.
listenerWatchers.push((type) => {
  if (!/^(transition|animation)/.test(type)) return;
  const lastFrame = loop.now() - 1000 / 60;
  if (!frameQueued) for (const motion of motions) takeDue(motion, lastFrame);
  setAlarm();
});

module.exports = { start, cancel, shorteningOf, activeMotions, elapsedOf, retime, setAlarm };
