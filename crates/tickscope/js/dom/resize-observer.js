// https://drafts.csswg.org/resize-observer/

/** @import { TreeNode } from './types.js' */
/** @typedef {{ width: number, height: number, isRendered: boolean }} Box */
/** @typedef {{ serial: number, object: object, callback: Function, origin: loop.Origin, reported: Map<TreeNode, Box | null> }} Observer */
const loop = require('native:loop');
const { INTERNAL, checkInternal, defineInterface } = require('../web/idl.js');
const { toElement, watchFrames } = require('./frame-watch.js');
const { wrap } = require('./node.js');
const { DOMRect } = require('./rect.js');
const { lengthOf } = require('./sizes.js');
const { flushStyles } = require('./style-sources.js');
const { lineageOf } = require('./tree.js');
const { isRendered } = require('./visibility.js');

/** @type {Set<Observer>} Those that observe something. */
const observers = new Set();
let observersMade = 0;

/** @type {(element: TreeNode) => Box} */
const boxOf = (element) => ({
  width: lengthOf(element, 'width') ?? 0,
  height: lengthOf(element, 'height') ?? 0,
  isRendered: isRendered(element),
});
/** @type {(element: TreeNode) => number} */
const depthOf = (element) => lineageOf(element, true).length;

/** @type {(observer: Observer) => TreeNode[]} */
function changedFor({ reported }) {
  return [...reported.keys()].filter((element) => {
    const [old, now] = [reported.get(element), boxOf(element)];
    return !old || old.width !== now.width || old.height !== now.height || old.isRendered !== now.isRendered;
  });
}

/** Each round delivers only what lies deeper in the tree than the last one's, so the loop ends. */
function runLoop() {
  for (let depth = 0; ;) {
    flushStyles();
    const changes = [...observers]
      .sort((a, b) => a.serial - b.serial)
      .map((observer) => ({ observer, elements: changedFor(observer) }));
    const active = changes.map(({ observer, elements }) => ({
      observer,
      elements: elements.filter((it) => depthOf(it) > depth),
    }));
    const depths = active.flatMap(({ elements }) => elements.map(depthOf));
    if (!depths.length)
      return changes.some(({ elements }) => elements.length) ? reportUndelivered() : undefined;
    depth = depths.reduce((a, b) => Math.min(a, b));
    for (const { observer, elements } of active) broadcast(observer, elements);
  }
}

/** @type {(observer: Observer, elements: TreeNode[]) => void} */
function broadcast({ callback, object, origin, reported }, elements) {
  const entries = elements
    .filter((element) => reported.has(element))
    .map((element) => {
      const box = boxOf(element);
      reported.set(element, box);
      return new ResizeObserverEntry(INTERNAL, element, box);
    });
  if (entries.length) loop.call(callback, object, [entries, object], 'ResizeObserver callback', origin);
}

function reportUndelivered() {
  const { ErrorEvent } = require('../web/error-events.js');
  const message = 'ResizeObserver loop completed with undelivered notifications.';
  require('../web/event-target.js').fire(
    globalThis,
    new ErrorEvent('error', { message, error: null, cancelable: true }),
  );
  queueLook();
}

const queueLook = watchFrames('resize-observers', () => observers.size > 0, runLoop);

class ResizeObserver {
  /** @type {Observer} */
  #observer;

  /** @param {unknown} callback */
  constructor(callback) {
    if (typeof callback !== 'function') throw new TypeError("The observer's callback must be a function.");
    this.#observer = {
      serial: observersMade++,
      object: this,
      callback,
      origin: loop.origin(),
      reported: new Map(),
    };
  }

  /** @param {unknown} target */
  observe(target) {
    const element = toElement(target);
    if (!this.#observer.reported.has(element)) this.#observer.reported.set(element, null);
    observers.add(this.#observer);
    queueLook();
  }
  /** @param {unknown} target */
  unobserve(target) {
    this.#observer.reported.delete(toElement(target));
    if (!this.#observer.reported.size) observers.delete(this.#observer);
  }
  disconnect() {
    this.#observer.reported.clear();
    observers.delete(this.#observer);
  }
}
defineInterface(ResizeObserver);

/** DEVIATION: with no padding or border known, the three boxes are one. */
class ResizeObserverEntry {
  #element;
  #box;

  /**
   * @param {unknown} key
   * @param {TreeNode} element
   * @param {Box} box
   */
  constructor(key, element, box) {
    checkInternal(key);
    this.#element = element;
    this.#box = box;
  }

  get #sizes() {
    return [{ inlineSize: this.#box.width, blockSize: this.#box.height }];
  }
  get target() {
    return wrap(this.#element);
  }
  get contentRect() {
    return new DOMRect(0, 0, this.#box.width, this.#box.height);
  }
  get contentBoxSize() {
    return this.#sizes;
  }
  get borderBoxSize() {
    return this.#sizes;
  }
  get devicePixelContentBoxSize() {
    return this.#sizes;
  }
}
defineInterface(ResizeObserverEntry);

module.exports = { ResizeObserver, ResizeObserverEntry };
