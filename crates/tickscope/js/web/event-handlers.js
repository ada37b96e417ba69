// `onclick` and its kind: https://html.spec.whatwg.org/#event-handler-attributes

const loop = require('native:loop');
const { addListener, listenersOf, removeListener } = require('./event-target.js');

/** @typedef {import('./event.js').Event} Event */

/** A listener that keeps its place in the list while its callback changes. */
class Handler {
  /** @type {any} */
  callback = null;
  /** @type {(() => Function | null) | undefined} */
  compile;
  /** @type {loop.Origin} */
  origin;

  value() {
    const { compile } = this;
    this.compile = undefined;
    if (compile) this.callback = compile();
    return this.callback;
  }

  /**
   * https://html.spec.whatwg.org/#the-event-handler-processing-algorithm
   * @param {any} event
   * @param {object} target
   */
  run(event, target) {
    if (typeof this.value() !== 'function') return;
    const { cancel, stateOf } = require('./event.js');
    const state = stateOf(event);
    const spread =
      target === globalThis &&
      state.type === 'error' &&
      event instanceof require('./error-events.js').ErrorEvent;
    const args = spread ? [event.message, event.filename, event.lineno, event.colno, event.error] : [event];
    const result = require('./dispatch.js').callListener(this, target, args, `on${state.type} handler`);
    if (result === spread) cancel(state);
  }
}

/**
 * @param {object} target
 * @param {string} type
 */
function findHandler(target, type) {
  return listenersOf(target, type).find((listener) => listener instanceof Handler);
}

/**
 * @param {object} target
 * @param {string} type
 */
function getHandler(target, type) {
  return findHandler(target, type)?.value() ?? null;
}

/**
 * @param {object} target
 * @param {string} type
 * @param {unknown} callback
 * @param {() => Function | null} [compile] For a handler in markup: makes the callback when it is first needed.
 */
function setHandler(target, type, callback, compile) {
  const old = findHandler(target, type);
  if (!compile && Object(callback) !== callback) {
    if (old) removeListener(target, type, old);
    return;
  }
  const handler = Object.assign(old ?? new Handler(), { callback, compile, origin: loop.origin() });
  if (!old) addListener(target, type, handler);
}

/**
 * Defines `on${type}` for each type.
 * @param {object} holder A prototype, as a rule.
 * @param {string[]} types
 * @param {object} [owner] Whose handlers these are, if not the receiver's: `body.onload` is the window's.
 */
function defineHandlers(holder, types, owner) {
  for (const type of types) {
    Object.defineProperty(holder, `on${type}`, {
      enumerable: true,
      configurable: true,
      get() {
        return getHandler(owner ?? this, type);
      },
      set(callback) {
        setHandler(owner ?? this, type, callback);
      },
    });
  }
}

module.exports = { defineHandlers, getHandler, setHandler };
