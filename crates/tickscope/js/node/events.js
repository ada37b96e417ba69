// https://nodejs.org/docs/latest-v20.x/api/events.html

const { EventEmitter, errorMonitor, captureRejectionSymbol } = require('./emitter.js');
const { defineLazily } = require('./lazy.js');

/** @type {WeakMap<object, number>} Those of event targets, which never warn here. */
const limits = new WeakMap();

module.exports = Object.assign(EventEmitter, {
  EventEmitter,
  errorMonitor,
  init: EventEmitter,
  /** @param {any} signal @param {Function} listener */
  addAbortListener(signal, listener) {
    require('./errors.js').checkSignal(signal ?? null, 'signal');
    require('./errors.js').checkType(listener, 'function', 'listener');
    if (signal.aborted) require('native:loop').queueMicrotask('abort listener', () => listener());
    else signal.addEventListener('abort', listener, { once: true });
    return { [Symbol.dispose]: () => signal.removeEventListener('abort', listener) };
  },
  captureRejectionSymbol,
  /** @param {any} emitter @param {string} name */
  listenerCount: (emitter, name) => module.exports.getEventListeners(emitter, name).length,
  /** @param {any} source @param {string} name */
  getEventListeners: (source, name) =>
    source.listeners?.(name) ??
    require('../web/event-target.js')
      .listenersOf(source, name)
      .map(({ callback }) => callback),
  /** @param {any} emitter */
  getMaxListeners: (emitter) =>
    emitter.getMaxListeners?.() ?? limits.get(emitter) ?? Reflect.get(EventEmitter, 'defaultMaxListeners'),
  /** @param {number} limit @param {any[]} emitters */
  setMaxListeners(limit, ...emitters) {
    if (emitters.length === 0) Reflect.set(EventEmitter, 'defaultMaxListeners', limit);
    for (const emitter of emitters) {
      if (emitter?.setMaxListeners) emitter.setMaxListeners(limit);
      else if (emitter?.addEventListener) limits.set(emitter, limit);
      else
        throw require('./errors.js').wrongType(
          'eventTargets',
          'an instance of EventEmitter or EventTarget',
          emitter,
        );
    }
  },
});

defineLazily(EventEmitter, {
  EventEmitterAsyncResource: () => require('./emitter-resource.js').EventEmitterAsyncResource,
  once: () => require('./event-promises.js').once,
  on: () => require('./event-promises.js').on,
});
