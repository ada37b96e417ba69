// https://nodejs.org/docs/latest-v20.x/api/events.html#class-eventemitter
// A function with public fields, not a class: packages inherit from it in ways that predate classes.

/** @typedef {string | symbol} Name */
/** @typedef {Function & { listener?: Function }} Listener A `once` wrapper keeps the program's function in `listener`. */

/** Unused, but an emitter prints with it. */
const SHAPE_MODE = Symbol('shapeMode');
const CAPTURES = Symbol('kCapture');
const errorMonitor = Symbol('events.errorMonitor');
const captureRejectionSymbol = Symbol.for('nodejs.rejection');

/** @this {any} @param {{ captureRejections?: boolean }} [options] */
function EventEmitter(options) {
  if (!Object.hasOwn(this, '_events')) forgetAll(this);
  this._maxListeners ??= undefined;
  this[SHAPE_MODE] = false;
  this[CAPTURES] = Boolean(options?.captureRejections ?? EventEmitter.captureRejections);
}
let usualLimit = 10;
Object.defineProperty(EventEmitter, 'defaultMaxListeners', {
  enumerable: true,
  get: () => usualLimit,
  set(limit) {
    usualLimit = checkLimit(limit, 'defaultMaxListeners');
  },
});
EventEmitter.captureRejections = false;

/** @type {(limit: any, name: string) => number} */
function checkLimit(limit, name) {
  require('./errors.js').checkType(limit, 'number', name);
  if (!(limit >= 0)) throw require('./errors.js').outOfRange(name, '>= 0', limit);
  return limit;
}

/** @param {any} emitter */
function forgetAll(emitter) {
  emitter._events = Object.create(null);
  emitter._eventsCount = 0;
}

/** @param {any} emitter @param {Name} name @returns {Listener[]} */
function listenersOf(emitter, name) {
  const found = emitter._events?.[name] ?? [];
  return typeof found === 'function' ? [found] : found;
}

/** @param {any} emitter @param {Name} name @param {Listener[]} listeners */
function store(emitter, name, listeners) {
  if (!emitter._events) forgetAll(emitter);
  emitter._eventsCount += Number(listeners.length > 0) - Number(name in emitter._events);
  if (listeners.length === 0) delete emitter._events[name];
  else emitter._events[name] = listeners.length === 1 ? listeners[0] : listeners;
}

/** @param {unknown} listener */
function checkListener(listener) {
  if (typeof listener !== 'function') require('./errors.js').checkType(listener, 'function', 'listener');
}

/** @param {any} emitter @param {Name} name @param {Listener} listener @param {boolean} first */
function add(emitter, name, listener, first) {
  checkListener(listener);
  if (emitter._events?.newListener) emitter.emit('newListener', name, listener.listener ?? listener);
  const listeners = listenersOf(emitter, name);
  const others = (first ? listeners.unshift(listener) : listeners.push(listener)) - 1;
  store(emitter, name, listeners);
  const limit = emitter._maxListeners ?? usualLimit;
  if (limit > 0 && others === limit) require('./emitter-faults.js').warnOfLeak(emitter, name, limit);
  return emitter;
}

/** @param {any} emitter @param {Name} name @param {Function} listener */
function onlyOnce(emitter, name, listener) {
  checkListener(listener);
  let fired = false;
  /** @param {unknown[]} args */
  function wrapper(...args) {
    if (fired) return undefined;
    fired = true;
    emitter.removeListener(name, wrapper);
    return Reflect.apply(listener, emitter, args);
  }
  return Object.assign(wrapper, { listener });
}

/** @type {Record<string, (this: any, name: Name, ...rest: any[]) => any>} */
const methods = {
  addListener(name, listener) {
    return add(this, name, listener, false);
  },
  prependListener(name, listener) {
    return add(this, name, listener, true);
  },
  once(name, listener) {
    return this.on(name, onlyOnce(this, name, listener));
  },
  prependOnceListener(name, listener) {
    return this.prependListener(name, onlyOnce(this, name, listener));
  },
  removeListener(name, listener) {
    checkListener(listener);
    const listeners = listenersOf(this, name);
    // The wrappers of `once` leave from the front, and each is there once.
    const isFirstOnce = listeners[0] === listener && listener.listener;
    const index = isFirstOnce
      ? 0
      : listeners.findLastIndex((it) => it === listener || it.listener === listener);
    if (index < 0) return this;
    listeners.splice(index, 1);
    store(this, name, listeners);
    if (this._events.removeListener) this.emit('removeListener', name, listener.listener ?? listener);
    return this;
  },
  removeAllListeners(name) {
    const names = name === undefined ? this.eventNames() : [name];
    for (const each of names.toSorted(
      (/** @type {Name} */ a, /** @type {Name} */ b) =>
        Number(a === 'removeListener') - Number(b === 'removeListener'),
    )) {
      for (const listener of listenersOf(this, each).toReversed()) this.removeListener(each, listener);
    }
    return this;
  },
  emit(name, ...args) {
    if (name === 'error' && this._events?.[errorMonitor]) this.emit(errorMonitor, ...args);
    const listeners = listenersOf(this, name).slice();
    if (name === 'error' && listeners.length === 0) throw require('./emitter-faults.js').unhandled(args[0]);
    for (const listener of listeners) {
      const result = Reflect.apply(listener, this, args);
      if (this[CAPTURES] && name !== 'error')
        require('./emitter-faults.js').capture(this, result, name, args);
    }
    return listeners.length > 0;
  },
  listeners(name) {
    return listenersOf(this, name).map((it) => it.listener ?? it);
  },
  rawListeners(name) {
    return [...listenersOf(this, name)];
  },
  listenerCount(name, listener) {
    return listenersOf(this, name).filter((it) => !listener || it === listener || it.listener === listener)
      .length;
  },
  eventNames() {
    return Reflect.ownKeys(this._events ?? {});
  },
  setMaxListeners(/** @type {any} */ limit) {
    this._maxListeners = checkLimit(limit, 'setMaxListeners');
    return this;
  },
  getMaxListeners() {
    return this._maxListeners ?? usualLimit;
  },
};
Object.assign(EventEmitter.prototype, methods, { on: methods.addListener, off: methods.removeListener });

module.exports = { EventEmitter, errorMonitor, captureRejectionSymbol };
