const loop = require('native:loop');
const { events } = require('../hosts/profile.js');
const { stateOf } = require('./event.js');
const { GET_ACTIVATION, GET_PARENT, RETARGET, listenersOf, removeListener } = require('./event-target.js');

/**
 * @typedef {import('./event.js').Event} Event
 * @typedef {import('./event-target.js').Listener} Listener
 */

const CAPTURING_PHASE = 1;
const AT_TARGET = 2;
const BUBBLING_PHASE = 3;

/** @type {Event | undefined} */
let current;

/**
 * https://dom.spec.whatwg.org/#concept-event-dispatch
 * @param {any} target
 * @param {Event} event
 * @returns {boolean} False if a listener prevented the default.
 */
function dispatch(target, event) {
  const state = stateOf(event);
  const path = [];
  /** @type {import('./event-target.js').Activation | undefined} */
  let activation;
  for (let stop = target; stop; stop = stop[GET_PARENT]?.(event)) {
    path.push(stop);
    if (state.type === 'click' && (state.bubbles || stop === target)) {
      activation ??= stop[GET_ACTIVATION]?.(event);
    }
  }
  state.dispatching = true;
  state.target = target;
  state.path = path;
  activation?.before?.();

  if (events.flatOrder === 'one-callback') {
    visitOnNode(target, event);
  } else if (events.flatOrder === 'as-added' && !target[GET_PARENT]) {
    visit(target, event, AT_TARGET);
  } else {
    travel(path, event);
  }

  state.phase = 0;
  state.currentTarget = null;
  state.path = [];
  state.dispatching = state.stopped = state.stoppedImmediately = false;
  if (state.canceled) activation?.canceled?.();
  else activation?.run();
  return !state.canceled;
}

/**
 * Takes the event down the path and up again.
 * @param {any[]} path From the target outwards.
 * @param {Event} event
 */
function travel(path, event) {
  const state = stateOf(event);
  const stops = path.map((stop) => ({ stop, target: path[0][RETARGET]?.(stop) ?? path[0] }));
  for (const { stop, target } of stops.toReversed()) {
    state.target = target;
    visit(stop, event, stop === target ? AT_TARGET : CAPTURING_PHASE, true);
  }
  for (const { stop, target } of stops) {
    state.target = target;
    if (state.bubbles || stop === target)
      visit(stop, event, stop === target ? AT_TARGET : BUBBLING_PHASE, false);
  }
}

/**
 * https://dom.spec.whatwg.org/#concept-event-listener-invoke
 * @param {object} target
 * @param {Event} event
 * @param {number} phase
 * @param {boolean} [capture] Which listeners to call; all if absent.
 */
function visit(target, event, phase, capture) {
  const state = stateOf(event);
  if (state.stopped && capture !== undefined) return;
  state.phase = phase;
  state.currentTarget = target;
  for (const listener of listenersOf(target, state.type)) {
    if (state.stoppedImmediately) return;
    if (listener.removed || capture === !listener.capture) continue;
    if (listener.once) removeListener(target, state.type, listener);
    const outer = current;
    current = event;
    state.inPassiveListener = !!listener.passive;
    if (listener.run) listener.run(event, target);
    else callListener(listener, target, [event], `${state.type} listener`);
    state.inPassiveListener = false;
    current = outer;
  }
}

/**
 * Node has no capturing pass, and runs no microtask between listeners, even for its own events.
 * @param {object} target
 * @param {Event} event
 */
function visitOnNode(target, event) {
  const { type } = stateOf(event);
  const [first] = listenersOf(target, type);
  if (first) loop.call(visit, undefined, [target, event, AT_TARGET], `${type} listener`, first.origin);
}

/**
 * @param {Listener} listener
 * @param {object} target
 * @param {unknown[]} args
 * @param {string} label
 */
function callListener({ callback, origin }, target, args, label) {
  const steps = typeof callback === 'function' ? callback : () => callback.handleEvent(...args);
  if (events.flatOrder !== 'one-callback') return loop.call(steps, target, args, label, origin);
  try {
    return Reflect.apply(steps, target, args);
  } catch (error) {
    loop.nextTick(() => {
      throw error;
    }, []);
  }
}

module.exports = { dispatch, callListener, currentEvent: () => current };
