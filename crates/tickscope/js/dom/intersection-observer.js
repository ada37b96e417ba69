// https://w3c.github.io/IntersectionObserver/
// DEVIATION: an element is wholly in view or wholly out of it, so margins and thresholds change nothing.

/** @import { TreeNode } from './types.js' */
/**
 * @typedef {object} Observer
 * @property {number} serial
 * @property {object} object
 * @property {Function} callback
 * @property {loop.Origin} origin
 * @property {TreeNode | null} root
 * @property {Map<TreeNode, boolean | null>} reported
 * @property {IntersectionObserverEntry[]} entries
 */
const loop = require('native:loop');
const { INTERNAL, checkInternal, defineInterface, toDictionary } = require('../web/idl.js');
const { toElement, watchFrames } = require('./frame-watch.js');
const { isInView, outOfView } = require('./in-view.js');
const { nodeOf, wrap } = require('./node.js');
const { DOMRect } = require('./rect.js');
const { lengthOf } = require('./sizes.js');
const { lineageOf } = require('./tree.js');
const { view } = require('./view.js');

/** @type {Set<Observer>} Those that observe something. */
const observers = new Set();
/** @type {Set<Observer>} Those that have entries to deliver. */
const pending = new Set();
let observersMade = 0;

/** https://w3c.github.io/IntersectionObserver/#update-intersection-observations-algo */
function updateObservations() {
  const [below, isTaskQueued] = [outOfView(), pending.size > 0];
  for (const observer of observers) {
    const { root, reported, entries } = observer;
    for (const [element, was] of reported) {
      const is = isInView(element, below) && (!root || lineageOf(element, true).includes(root, 1));
      if (is === was) continue;
      reported.set(element, is);
      entries.push(new IntersectionObserverEntry(INTERNAL, element, is));
      pending.add(observer);
    }
  }
  if (pending.size && !isTaskQueued)
    loop.queueTask({ source: 'dom-manipulation', label: 'deliver intersections' }, notify);
}

function notify() {
  const due = [...pending].sort((a, b) => a.serial - b.serial);
  pending.clear();
  for (const { callback, object, origin, entries } of due) {
    if (entries.length)
      loop.call(callback, object, [entries.splice(0), object], 'IntersectionObserver callback', origin);
  }
}

const queueLook = watchFrames('intersections', () => observers.size > 0, updateObservations);

class IntersectionObserver {
  /** @type {Observer} */
  #observer;
  #margin;
  /** @type {readonly number[]} */
  #thresholds;

  /**
   * @param {unknown} callback
   * @param {unknown} [options]
   */
  constructor(callback, options = undefined) {
    if (typeof callback !== 'function') throw new TypeError("The observer's callback must be a function.");
    const { root, rootMargin = '0px', threshold = 0 } = toDictionary(options);
    const [top, right = top, bottom = top, left = right] = `${rootMargin}`.trim().split(/\s+/);
    this.#margin = `${top} ${right} ${bottom} ${left}`;
    this.#thresholds = Object.freeze(
      [threshold]
        .flat()
        .map(Number)
        .sort((a, b) => a - b),
    );
    if (!this.#thresholds.every((it) => it >= 0 && it <= 1))
      throw new RangeError('Threshold values must be numbers between 0 and 1');
    this.#observer = {
      serial: observersMade++,
      object: this,
      callback,
      origin: loop.origin(),
      root: root ? nodeOf(root) : null,
      reported: new Map(),
      entries: [],
    };
  }

  get root() {
    return wrap(this.#observer.root);
  }
  get rootMargin() {
    return this.#margin;
  }
  get thresholds() {
    return this.#thresholds;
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
  takeRecords() {
    return this.#observer.entries.splice(0);
  }
}
defineInterface(IntersectionObserver);

class IntersectionObserverEntry {
  #element;
  #isIntersecting;
  #time = loop.now();

  /**
   * @param {unknown} key
   * @param {TreeNode} element
   * @param {boolean} isIntersecting
   */
  constructor(key, element, isIntersecting) {
    checkInternal(key);
    this.#element = element;
    this.#isIntersecting = isIntersecting;
  }

  get #rect() {
    return new DOMRect(0, 0, lengthOf(this.#element, 'width'), lengthOf(this.#element, 'height'));
  }
  get target() {
    return wrap(this.#element);
  }
  get time() {
    loop.observeClock();
    return this.#time;
  }
  get isIntersecting() {
    return this.#isIntersecting;
  }
  get intersectionRatio() {
    return +this.#isIntersecting;
  }
  get boundingClientRect() {
    return this.#rect;
  }
  get intersectionRect() {
    return this.#isIntersecting ? this.#rect : new DOMRect();
  }
  get rootBounds() {
    return new DOMRect(0, 0, view.width, view.height);
  }
}
defineInterface(IntersectionObserverEntry);

module.exports = { IntersectionObserver, IntersectionObserverEntry };
