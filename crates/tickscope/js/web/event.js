const loop = require('native:loop');
const { checkArguments, defineInterface, toDictionary } = require('./idl.js');

/** What an event holds. Dispatch writes to it; programs see it only through `Event`. */
class EventState {
  type = '';
  bubbles = false;
  cancelable = false;
  composed = false;
  trusted = false;
  /** False for an event from `createEvent` until `initEvent`. */
  initialized = true;
  dispatching = false;
  canceled = false;
  stopped = false;
  stoppedImmediately = false;
  inPassiveListener = false;
  /** The window's own `load` names the document as its target. A flag, so that the DOM loads only if asked. */
  targetsDocument = false;
  phase = 0;
  /** @type {any} */
  target = null;
  /** @type {any} */
  currentTarget = null;
  /** @type {any} */
  relatedTarget = null;
  /** @type {import('./route.js').Route | null} */
  route = null;
  timeStamp = loop.now();
}

/** @type {(event: unknown) => EventState} Throws a TypeError for anything but an event. */
let stateOf;

const IS_TRUSTED = {
  enumerable: true,
  /** @this {Event} */
  get() {
    return stateOf(this).trusted;
  },
};

/** https://dom.spec.whatwg.org/#interface-event */
class Event {
  #state = new EventState();

  static {
    stateOf = (/** @type {any} */ event) => {
      if (#state in Object(event)) return event.#state;
      throw new TypeError("The value is not of type 'Event'.");
    };
  }

  /**
   * @param {string} type
   * @param {any} [init]
   */
  constructor(type, init = undefined) {
    checkArguments(arguments.length, 1, 'Event');
    const state = this.#state;
    state.type = `${type}`;
    const { bubbles, cancelable, composed } = toDictionary(init);
    state.bubbles = !!bubbles;
    state.cancelable = !!cancelable;
    state.composed = !!composed;
    Object.defineProperty(this, 'isTrusted', IS_TRUSTED);
  }

  get type() {
    return this.#state.type;
  }
  get target() {
    const state = this.#state;
    return state.targetsDocument ? (Reflect.get(globalThis, 'document') ?? state.target) : state.target;
  }
  get srcElement() {
    return this.target;
  }
  get currentTarget() {
    return this.#state.currentTarget;
  }
  get eventPhase() {
    return this.#state.phase;
  }
  get bubbles() {
    return this.#state.bubbles;
  }
  get cancelable() {
    return this.#state.cancelable;
  }
  get composed() {
    return this.#state.composed;
  }
  get timeStamp() {
    loop.observeClock();
    return this.#state.timeStamp;
  }
  get defaultPrevented() {
    return this.#state.canceled;
  }
  get returnValue() {
    return !this.#state.canceled;
  }
  set returnValue(value) {
    if (!value) cancel(this.#state);
  }
  get cancelBubble() {
    return this.#state.stopped;
  }
  set cancelBubble(value) {
    if (value) this.#state.stopped = true;
  }

  composedPath() {
    const { route, currentTarget } = this.#state;
    return route?.stops.map((stop) => stop.object).filter((it) => route.isVisible(currentTarget, it)) ?? [];
  }
  stopPropagation() {
    this.#state.stopped = true;
  }
  stopImmediatePropagation() {
    this.#state.stopped = this.#state.stoppedImmediately = true;
  }
  preventDefault() {
    cancel(this.#state);
  }

  /** @param {string} type */
  initEvent(type, bubbles = false, cancelable = false) {
    checkArguments(arguments.length, 1, 'initEvent');
    initialize(this, type, bubbles, cancelable);
  }
}
defineInterface(Event, { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 });

class CustomEvent extends Event {
  #detail;

  /**
   * @param {string} type
   * @param {any} [init]
   */
  constructor(type, init = undefined) {
    checkArguments(arguments.length, 1, 'CustomEvent');
    super(type, init);
    this.#detail = init?.detail ?? null;
  }

  get detail() {
    return this.#detail;
  }

  /** @param {string} type */
  initCustomEvent(type, bubbles = false, cancelable = false, detail = null) {
    checkArguments(arguments.length, 1, 'initCustomEvent');
    if (initialize(this, type, bubbles, cancelable)) this.#detail = detail;
  }
}
defineInterface(CustomEvent);

/** @param {EventState} state */
function cancel(state) {
  if (state.cancelable && !state.inPassiveListener) state.canceled = true;
}

/**
 * https://dom.spec.whatwg.org/#concept-event-initialize
 * @param {Event} event
 * @param {unknown} type
 * @param {unknown} bubbles
 * @param {unknown} cancelable
 * @returns {boolean} False during dispatch, when nothing changes.
 */
function initialize(event, type, bubbles, cancelable) {
  const state = stateOf(event);
  if (state.dispatching) return false;
  state.initialized = true;
  state.stopped = state.stoppedImmediately = state.canceled = state.trusted = state.targetsDocument = false;
  state.target = null;
  state.type = `${type}`;
  state.bubbles = !!bubbles;
  state.cancelable = !!cancelable;
  return true;
}

module.exports = { Event, CustomEvent, stateOf, cancel, initialize };
