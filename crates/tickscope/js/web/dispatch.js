const loop = require('native:loop');
const { events } = require('../hosts/profile.js');
const { stateOf } = require('./event.js');
const { listenersOf, removeListener } = require('./listeners.js');
const { GET_PARENT, GET_ROUTE, routeOf } = require('./route.js');

/**
 * @typedef {import('./event.js').Event} Event
 * @typedef {import('./listeners.js').Listener} Listener
 * @typedef {import('./route.js').Stop} Stop
 */

const CAPTURING_PHASE = 1;
const AT_TARGET = 2;
const BUBBLING_PHASE = 3;

/** @type {Event | undefined} */
let current;
/** How many listeners are running, one inside another. */
let depth = 0;

function overflow() {
  throw new RangeError('Maximum call stack size exceeded.');
}

/**
 * https://dom.spec.whatwg.org/#concept-event-dispatch
 * @param {any} target
 * @param {Event} event
 * @returns {boolean} False if a listener prevented the default.
 */
function dispatch(target, event) {
  const state = stateOf(event);
  const route = routeOf(target, event, state.relatedTarget);
  const { stops, activation } = route;
  state.dispatching = true;
  state.target = target;
  state.route = route;
  activation?.before?.();

  if (events.flatOrder === 'one-callback') visitOnNode(stops[0], event);
  else if (events.flatOrder === 'as-added' && !target[GET_PARENT] && !target[GET_ROUTE])
    visit(stops[0], event);
  else travel(stops, event);

  // Afterwards the event gives away nothing of a shadow tree.
  const last = stops[stops.length - 1];
  const isHidden = !last || last.inShadowTree;
  state.target = isHidden ? null : last.target;
  state.relatedTarget = isHidden ? null : last.relatedTarget;
  state.phase = 0;
  state.currentTarget = state.route = null;
  state.dispatching = state.stopped = state.stoppedImmediately = false;
  if (state.canceled) activation?.canceled?.();
  else activation?.run();
  return !state.canceled;
}

/** @type {typeof dispatch} */
function dispatchTrusted(target, event) {
  stateOf(event).trusted = true;
  return dispatch(target, event);
}

/** @type {(stops: Stop[], event: Event) => void} Takes the event down its route and up again. */
function travel(stops, event) {
  const { bubbles } = stateOf(event);
  for (let index = stops.length - 1; index >= 0; index--) visit(stops[index], event, true);
  for (const stop of stops) if (bubbles || stop.object === stop.target) visit(stop, event, false);
}

/**
 * https://dom.spec.whatwg.org/#concept-event-listener-invoke
 * @param {Stop} stop
 * @param {Event} event
 * @param {boolean} [capture] Which listeners to call; all if absent.
 */
function visit({ object, target, relatedTarget, inShadowTree }, event, capture) {
  const state = stateOf(event);
  const listeners = listenersOf(object, state.type);
  if (!listeners.length || (state.stopped && capture !== undefined)) return;
  state.phase = object === target ? AT_TARGET : capture ? CAPTURING_PHASE : BUBBLING_PHASE;
  state.currentTarget = object;
  state.target = target;
  state.relatedTarget = relatedTarget;
  for (let index = 0, { length } = listeners; index < length && !state.stoppedImmediately; index++) {
    const listener = listeners[index];
    if (listener.removed || capture === !listener.capture) continue;
    if (listener.once) removeListener(object, state.type, listener);
    const outer = current;
    if (!inShadowTree) current = event;
    state.inPassiveListener = !!listener.passive;
    if (listener.run) listener.run(event, object);
    else callListener(listener, object, [event], `${state.type} listener`);
    state.inPassiveListener = false;
    current = outer;
  }
}

/** @type {(stop: Stop, event: Event) => void} Node has no capturing pass, and runs no microtask between listeners. */
function visitOnNode(stop, event) {
  const { type } = stateOf(event);
  const first = listenersOf(stop.object, type)[0];
  if (first) loop.call(visit, undefined, [stop, event], `${type} listener`, first.origin);
}

/** @param {unknown} error On Node, what a listener throws or rejects with is an uncaught exception. */
function throwInNextTick(error) {
  loop.nextTick(() => {
    throw error;
  }, []);
}

/**
 * @param {Listener} listener
 * @param {object} target
 * @param {unknown[]} args
 * @param {string} label
 */
function callListener({ callback, origin }, target, args, label) {
  const steps = typeof callback === 'function' ? callback : () => callback.handleEvent(...args);
  if (events.flatOrder !== 'one-callback') {
    const result = loop.call(++depth > events.mostNested ? overflow : steps, target, args, label, origin);
    depth--;
    return result;
  }
  try {
    const result = Reflect.apply(steps, target, args);
    if (typeof result?.then === 'function') result.then(undefined, throwInNextTick);
    return result;
  } catch (error) {
    throwInNextTick(error);
  }
}

module.exports = { dispatch, dispatchTrusted, callListener, currentEvent: () => current };
