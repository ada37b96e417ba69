// The global object as an event target.

const { EventTarget } = require('./event-target.js');
const { checkInternal, defineInterface } = require('./idl.js');

class Window extends EventTarget {
  /** @param {unknown} key */
  constructor(key) {
    checkInternal(key);
    super();
  }
}
defineInterface(Window);
Object.setPrototypeOf(globalThis, Window.prototype);

const { addEventListener, removeEventListener, dispatchEvent } = EventTarget.prototype;

/** @global addEventListener dispatchEvent removeEventListener */
module.exports = { Window, addEventListener, removeEventListener, dispatchEvent };
