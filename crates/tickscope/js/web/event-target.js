const loop = require('native:loop');
const { hasWindow } = require('../hosts/profile.js');
const { checkArguments, defineInterface, domException } = require('./idl.js');
const {
  LISTENERS_CHANGED,
  appendListener,
  findListener,
  listenersOf,
  removeListener,
} = require('./listeners.js');
const { GET_PARENT, GET_ROUTE } = require('./route.js');

/**
 * @typedef {import('./event.js').Event} Event
 * @typedef {import('./listeners.js').Listener} Listener
 */

/** @type {(receiver: any) => object} */
let toTarget;

/** https://dom.spec.whatwg.org/#interface-eventtarget */
class EventTarget {
  // oxlint-disable-next-line no-unused-private-class-members -- `toTarget` tests for it
  #isTarget = true;

  static {
    toTarget = (receiver) => {
      const target = receiver ?? globalThis;
      if (#isTarget in Object(target) || (target === globalThis && hasWindow)) return target;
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
    const target = toTarget(this);
    type = `${type}`;
    checkCallback(callback);
    const listener = {
      callback,
      capture: !!options,
      once: false,
      passive: false,
      removed: false,
      run: undefined,
      origin: loop.origin(),
    };
    let signal;
    if (Object(options) === options) {
      listener.capture = !!options.capture;
      listener.once = !!options.once;
      listener.passive = !!options.passive;
      signal = options.signal;
    }
    const abort = signal === undefined ? undefined : require('./signal-state.js').stateOf(signal);
    if (abort?.reason !== undefined || !callback || findListener(target, type, callback, listener.capture))
      return;
    addListener(target, type, listener);
    abort?.algorithms.add(() => removeListener(target, type, listener));
  }

  /**
   * @param {string} type
   * @param {any} callback
   * @param {any} [options]
   */
  removeEventListener(type, callback, options = undefined) {
    checkArguments(arguments.length, 2, 'removeEventListener');
    const target = toTarget(this);
    type = `${type}`;
    checkCallback(callback);
    const listener = findListener(
      target,
      type,
      callback,
      Object(options) === options ? options.capture : options,
    );
    if (listener) removeListener(target, type, listener);
  }

  /** @param {Event} event */
  dispatchEvent(event) {
    const state = require('./event.js').stateOf(event);
    if (state.dispatching) throw domException('InvalidStateError', 'The event is already being dispatched.');
    if (!state.initialized) throw domException('InvalidStateError', 'The event provided is uninitialized.');
    state.trusted = state.targetsDocument = false;
    return require('./dispatch.js').dispatch(toTarget(this), event);
  }
}
defineInterface(EventTarget);

/** @param {unknown} callback */
function checkCallback(callback) {
  if (callback !== null && callback !== undefined && Object(callback) !== callback) {
    throw new TypeError('The listener must be a function or an object.');
  }
}

/** @type {(target: object, type: string, listener: Listener) => void} */
function addListener(target, type, listener) {
  if (target === globalThis && hasWindow) require('./window-events.js').watchLoading(type);
  appendListener(target, type, listener);
}

/**
 * Fires a trusted event. Given a name, that is a plain `Event` which doesn't bubble.
 * @param {any} target
 * @param {Event | string} event
 * @returns {boolean} False if a listener prevented the default.
 */
function fire(target, event) {
  if (typeof event !== 'string') return require('./dispatch.js').dispatchTrusted(target, event);
  const isUnheard = !target[GET_PARENT] && !target[GET_ROUTE] && !listenersOf(target, event).length;
  return isUnheard || fire(target, new (require('./event.js').Event)(event));
}

if (hasWindow) Object.setPrototypeOf(globalThis, EventTarget.prototype);

module.exports = {
  EventTarget,
  GET_PARENT,
  LISTENERS_CHANGED,
  listenersOf,
  addListener,
  removeListener,
  fire,
};
