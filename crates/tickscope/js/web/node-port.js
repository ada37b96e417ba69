// The methods that Node adds to a MessagePort, in the manner of an EventEmitter.

const loop = require('native:loop');
const { addListener, listenersOf, removeListener } = require('./event-target.js');

/**
 * @param {object} port
 * @param {string} type
 * @param {Function} callback Is given the message, not the event.
 * @param {boolean} once
 */
function listen(port, type, callback, once) {
  /** @type {import('./event-target.js').Listener} */
  const listener = {
    callback,
    once,
    origin: loop.origin(),
    run: (/** @type {any} */ event) =>
      require('./dispatch.js').callListener(listener, port, [event.data], `${type} listener`),
  };
  addListener(port, type, listener);
  return port;
}

/** @type {Record<string, (this: object, type: string, callback: Function) => unknown>} */
const methods = {
  on(type, callback) {
    return listen(this, type, callback, false);
  },
  once(type, callback) {
    return listen(this, type, callback, true);
  },
  off(type, callback) {
    const listener = listenersOf(this, type).find((it) => it.callback === callback);
    if (listener) removeListener(this, type, listener);
    return this;
  },
  removeAllListeners(type) {
    for (const listener of listenersOf(this, type)) removeListener(this, type, listener);
    return this;
  },
  listenerCount(type) {
    return listenersOf(this, type).length;
  },
  // DEVIATION: an open port never keeps the run alive, since no other thread could write to it.
  ref() {},
  unref() {},
};

module.exports = { ...methods, addListener: methods.on, removeListener: methods.off };
