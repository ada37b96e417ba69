// The events that the loop sends the window.

const loop = require('native:loop');
const { events } = require('../hosts/profile.js');
const { listenersOf } = require('./listeners.js');

/** @typedef {Parameters<Required<loop.Hooks>['loading']>[0]} Stage */

const LOADING_EVENTS = ['load', 'pageshow', 'DOMContentLoaded', 'readystatechange'];

/** @type {((stage: Stage) => void) | undefined} */
let tellDocument;
let reportingError = false;

/**
 * Tells the loop when a listener could see the page load.
 * @param {string} type
 */
function watchLoading(type) {
  if (LOADING_EVENTS.includes(type)) loop.observeLoading();
}

/**
 * The document calls this when it is made. From then on it is told of each stage, and fires `readystatechange` and
 * `DOMContentLoaded` itself. The window's `load` follows the call for that stage.
 * @param {(stage: Stage) => void} onStage
 */
function registerDocument(onStage) {
  tellDocument = onStage;
}

/** @param {string} type */
const isHeard = (type) => listenersOf(globalThis, type).length > 0;
/** @param {import('./event.js').Event} event */
const fire = (event) => require('./dispatch.js').dispatchTrusted(globalThis, event);

/**
 * @param {string} type
 * @param {boolean} bubbles
 */
function fireForDocument(type, bubbles) {
  if (!isHeard(type)) return;
  const { Event, stateOf } = require('./event.js');
  const event = new Event(type, { bubbles });
  stateOf(event).targetsDocument = true;
  fire(event);
}

/**
 * @param {string} type
 * @param {object} init
 * @returns {boolean} Whether a listener prevented the default.
 */
function fireRejection(type, init) {
  if (!isHeard(type)) return false;
  const { PromiseRejectionEvent } = require('./error-events.js');
  return !fire(new PromiseRejectionEvent(type, init));
}

/** @type {(() => void)[]} */
const afterLoad = [];

loop.setHooks({
  error(error, message, filename, lineno, colno) {
    if (reportingError || !isHeard('error')) return false;
    const { ErrorEvent } = require('./error-events.js');
    message = message.replace(
      /^Uncaught /,
      events.uncaughtPrefix[error instanceof Error ? 'error' : 'other'],
    );
    const event = new ErrorEvent('error', { cancelable: true, error, message, filename, lineno, colno });
    reportingError = true;
    const handled = !fire(event);
    reportingError = false;
    return handled;
  },
  unhandledRejection: (promise, reason) =>
    fireRejection('unhandledrejection', { cancelable: true, promise, reason }),
  rejectionHandled: (promise, reason) => void fireRejection('rejectionhandled', { promise, reason }),
  loading(stage) {
    if (tellDocument) tellDocument(stage);
    else if (stage === 'DOMContentLoaded') fireForDocument(stage, true);
    if (stage === 'load') {
      fireForDocument('load', false);
      fireForDocument('pageshow', false);
      for (const steps of afterLoad.splice(0)) steps();
    }
  },
});

module.exports = { afterLoad, registerDocument, watchLoading };
