const loop = require('native:loop');
const { hasWindow } = require('../hosts/profile.js');
const { checkArguments, defineInterface, domException } = require('./idl.js');

/**
 * @typedef {import('./event.js').Event} Event
 *
 * @typedef {object} Listener
 * @property {any} callback
 * @property {boolean} [capture]
 * @property {boolean} [once]
 * @property {boolean} [passive]
 * @property {boolean} [removed]
 * @property {loop.Origin} origin
 * @property {(event: Event, target: any) => void} [run] Stands in for calling `callback`.
 *
 * @typedef {object} Activation What a click does to its target.
 * @property {() => void} [before] Before the listeners, as a checkbox flips.
 * @property {() => void} [canceled] After them, if one prevented the default.
 * @property {() => void} run After them otherwise.
 */

/** A method `(event) => EventTarget | null`: the next target on the event's way up. */
const GET_PARENT = Symbol('get the parent');
/** A method `(event) => Activation | undefined`, asked along the path of each event named `click`. */
const GET_ACTIVATION = Symbol('activation behaviour');
/** A method `(observer) => EventTarget`: this target as seen from `observer`, which a shadow tree may hide it from. */
const RETARGET = Symbol('retarget');
/** A method `(type, count) => void`, called when the target gains or loses a listener. */
const LISTENERS_CHANGED = Symbol('listeners changed');

/** @type {((type: string) => void)[]} Told of each new listener, so that events which were left out as unheard can come after all. */
const listenerWatchers = [];
/** @type {Set<string>} Every type that has had a listener, on any target. */
const typesHeard = new Set();

/** @type {Map<string, Listener[]>} */
const windowListeners = new Map();
/** @type {(target: any) => Map<string, Listener[]>} Each list is replaced, never changed, so dispatch needs no copy. */
let tableOf;

/** https://dom.spec.whatwg.org/#interface-eventtarget */
class EventTarget {
  /** @type {Map<string, Listener[]> | undefined} */
  #listeners;

  static {
    tableOf = (target) => {
      if (#listeners in Object(target)) return (target.#listeners ??= new Map());
      if (target === globalThis && hasWindow) return windowListeners;
      throw new TypeError('Illegal invocation');
    };
  }

  /**
   * @param {string} type
   * @param {any} callback
   * @param {any} [options]
   */
  addEventListener(type, callback, options = undefined) {
    checkArguments(arguments.length, 2, 'addEventListener');
    const target = this ?? globalThis;
    type = `${type}`;
    checkCallback(callback);
    const { capture, once, passive, signal } = Object(options) === options ? options : { capture: options };
    const abort = signal === undefined ? undefined : require('./abort.js');
    if (abort?.toSignal(signal).aborted || !callback || find(target, type, callback, capture)) return;
    const listener = {
      callback,
      capture: !!capture,
      once: !!once,
      passive: !!passive,
      origin: loop.origin(),
    };
    addListener(target, type, listener);
    abort?.whenAborted(signal, () => removeListener(target, type, listener));
  }

  /**
   * @param {string} type
   * @param {any} callback
   * @param {any} [options]
   */
  removeEventListener(type, callback, options = undefined) {
    checkArguments(arguments.length, 2, 'removeEventListener');
    const target = this ?? globalThis;
    type = `${type}`;
    checkCallback(callback);
    const listener = find(target, type, callback, Object(options) === options ? options.capture : options);
    if (listener) removeListener(target, type, listener);
  }

  /** @param {Event} event */
  dispatchEvent(event) {
    const state = require('./event.js').stateOf(event);
    if (state.dispatching) throw domException('InvalidStateError', 'The event is already being dispatched.');
    if (!state.initialized) throw domException('InvalidStateError', 'The event provided is uninitialized.');
    state.trusted = state.targetsDocument = false;
    return require('./dispatch.js').dispatch(this ?? globalThis, event);
  }
}
defineInterface(EventTarget);

/** @param {unknown} callback */
function checkCallback(callback) {
  if (callback !== null && callback !== undefined && Object(callback) !== callback) {
    throw new TypeError('The listener must be a function or an object.');
  }
}

/**
 * @param {object} target
 * @param {string} type
 * @returns {readonly Listener[]}
 */
function listenersOf(target, type) {
  return tableOf(target).get(type) ?? [];
}

/**
 * @param {object} target
 * @param {string} type
 * @param {unknown} callback
 * @param {unknown} capture
 */
function find(target, type, callback, capture) {
  return listenersOf(target, type).find(
    (it) => it.callback === callback && !it.run && it.capture === !!capture,
  );
}

/**
 * @param {any} target
 * @param {string} type
 * @param {Listener[]} listeners
 */
function setListeners(target, type, listeners) {
  tableOf(target).set(type, listeners);
  if (target === globalThis) require('./window.js');
  target[LISTENERS_CHANGED]?.(type, listeners.length);
}

/** @type {(target: object, type: string, listener: Listener) => void} */
function addListener(target, type, listener) {
  setListeners(target, type, [...listenersOf(target, type), listener]);
  typesHeard.add(type);
  for (const watcher of listenerWatchers) watcher(type);
}

/** @type {(target: object, type: string, listener: Listener) => void} */
function removeListener(target, type, listener) {
  listener.removed = true;
  const others = listenersOf(target, type).filter((it) => it !== listener);
  setListeners(target, type, others);
}

/**
 * Fires a trusted event. Given a name, that is a plain `Event` which doesn't bubble.
 * @param {any} target
 * @param {Event | string} event
 * @returns {boolean} False if a listener prevented the default.
 */
function fire(target, event) {
  if (typeof event === 'string' && !target[GET_PARENT] && !listenersOf(target, event).length) return true;
  const { Event, stateOf } = require('./event.js');
  if (typeof event === 'string') event = new Event(event);
  stateOf(event).trusted = true;
  return require('./dispatch.js').dispatch(target, event);
}

if (hasWindow) Object.setPrototypeOf(globalThis, EventTarget.prototype);

module.exports = {
  EventTarget,
  GET_PARENT,
  GET_ACTIVATION,
  RETARGET,
  LISTENERS_CHANGED,
  listenerWatchers,
  typesHeard,
  listenersOf,
  addListener,
  removeListener,
  fire,
};
