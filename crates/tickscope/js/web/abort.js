const loop = require('native:loop');
const { abort: traits } = require('../hosts/profile.js');
const { defineHandlers } = require('./event-handlers.js');
const { EventTarget, fire } = require('./event-target.js');
const { INTERNAL, checkInternal, defineInterface, domException, toMilliseconds } = require('./idl.js');
const { addState, stateOf } = require('./signal-state.js');

/** https://dom.spec.whatwg.org/#interface-AbortSignal */
class AbortSignal extends EventTarget {
  /** @param {unknown} key */
  constructor(key) {
    checkInternal(key);
    super();
    addState(this);
  }

  static abort(reason = undefined) {
    const signal = new AbortSignal(INTERNAL);
    signalAbort(signal, reason);
    return signal;
  }

  /** @param {number} milliseconds */
  static timeout(milliseconds) {
    const signal = new AbortSignal(INTERNAL);
    if (traits.usesNodeTimer && milliseconds < 0)
      throw new RangeError('The value of "delay" is out of range.');
    const delay = toMilliseconds(milliseconds);
    const label = 'AbortSignal.timeout';
    const abort = () => signalAbort(signal, domException('TimeoutError', traits.timedOutMessage));
    if (traits.usesNodeTimer) {
      // Node's timer is a callback like any other, so no microtask runs until every signal is done.
      const steps = () => loop.call(abort, undefined, []);
      loop.queueTask({ source: 'timer', label, delay: delay || 1, weak: true }, steps);
    } else {
      loop.queueTask({ source: 'timer', label, delay }, abort);
    }
    return signal;
  }

  /** @param {Iterable<AbortSignal>} signals */
  static any(signals) {
    return follow(new AbortSignal(INTERNAL), signals);
  }

  get aborted() {
    return stateOf(this).reason !== undefined;
  }
  get reason() {
    return stateOf(this).reason;
  }
  throwIfAborted() {
    if (stateOf(this).reason !== undefined) throw stateOf(this).reason;
  }
}
defineInterface(AbortSignal);
defineHandlers(AbortSignal.prototype, ['abort']);

class AbortController {
  #signal;

  /** @param {[key?: unknown, signal?: AbortSignal]} internal A subclass's own kind of signal. */
  constructor(...[key, signal]) {
    this.#signal = key === INTERNAL && signal ? signal : new AbortSignal(INTERNAL);
  }

  get signal() {
    return this.#signal;
  }
  /** @param {unknown} [reason] */
  abort(reason = undefined) {
    signalAbort(this.#signal, reason);
  }
}
defineInterface(AbortController);

/**
 * https://dom.spec.whatwg.org/#abortsignal-signal-abort
 * @param {AbortSignal} signal
 * @param {unknown} reason
 */
function signalAbort(signal, reason) {
  if (signal.aborted) return;
  if (reason === undefined) reason = domException('AbortError', traits.abortedMessage);
  const signals = [signal, ...stateOf(signal).dependents].filter((it) => !it.aborted);
  if (traits.marksFollowersFirst) for (const each of signals) stateOf(each).reason = reason;
  for (const each of signals) {
    const state = stateOf(each);
    state.reason = reason;
    const rest = [...state.algorithms].map(
      (algorithm) => state.algorithms.has(algorithm) && algorithm(reason),
    );
    state.algorithms.clear();
    fire(each, 'abort');
    for (const steps of rest) if (typeof steps === 'function') steps();
  }
}

/**
 * https://dom.spec.whatwg.org/#create-a-dependent-abort-signal
 * @template {AbortSignal} Signal
 * @param {Signal} follower
 * @param {Iterable<AbortSignal>} signals
 */
function follow(follower, signals) {
  const state = stateOf(follower);
  const given = [...signals].map(toSignal);
  state.reason = given.find((signal) => signal.aborted)?.reason;
  if (follower.aborted) return follower;
  state.sources = new Set(given.flatMap((signal) => [...(stateOf(signal).sources ?? [signal])]));
  for (const source of state.sources) stateOf(source).dependents.add(follower);
  return follower;
}

/**
 * @param {any} value
 * @returns {AbortSignal}
 */
function toSignal(value) {
  stateOf(value);
  return value;
}

/**
 * Runs `algorithm` when the signal aborts, ahead of its listeners. A function that it returns runs after them.
 * @param {AbortSignal} signal
 * @param {(reason: unknown) => unknown} algorithm
 * @returns {() => void} Takes it back.
 */
function whenAborted(signal, algorithm) {
  const { algorithms } = stateOf(signal);
  algorithms.add(algorithm);
  return () => void algorithms.delete(algorithm);
}

module.exports = { AbortController, AbortSignal, follow, toSignal, whenAborted };
