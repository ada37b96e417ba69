// jsdom offers an uncaught error to the window's listeners, and the framework hears of it only if there are none.

const { ErrorEvent } = require('../web/error-events.js');
const { fire, listenersOf } = require('../web/event-target.js');

// Loaded now, so that its hooks don't replace the runner's later.
require('../web/window-events.js');

/** @param {{ error: unknown, message: string } & Record<string, unknown>} details @returns {boolean} Whether anything listened. */
function tellWindow(details) {
  if (listenersOf(globalThis, 'error').length === 0) return false;
  const goesOn = fire(globalThis, new ErrorEvent('error', { cancelable: true, ...details }));
  // Tests of React's error boundaries read this call.
  if (goesOn) Reflect.get(globalThis, 'console').error(`Error: ${details.message}`, details.error);
  return true;
}

module.exports = { tellWindow };
