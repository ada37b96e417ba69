// The window's `onload` and its kind, and `window.event`. The global forwards each get and set to this module.

const { defineHandlers } = require('./event-handlers.js');
require('./window.js');

const attributes = {
  get event() {
    return require('./dispatch.js').currentEvent();
  },
};
defineHandlers(attributes, require('native:web').windowEvents(), globalThis);

/** @liveGlobal event on* */
module.exports = attributes;
