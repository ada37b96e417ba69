// What an `AbortSignal` holds. It stands apart since `addEventListener` takes a signal, and a signal has listeners.

/** @import { AbortSignal } from './abort.js' */
const { Stamp } = require('./idl.js');

class SignalState {
  /** @type {unknown} Undefined until aborted. */
  reason;
  /** @type {Set<(reason: unknown) => unknown>} */
  algorithms = new Set();
  /** @type {Set<AbortSignal> | undefined} For a signal from `any`: those it follows, none of them from `any`. */
  sources;
  /** @type {Set<AbortSignal>} */
  dependents = new Set();
}

class WithState extends Stamp {
  #state = new SignalState();

  /** @type {(signal: any) => SignalState} */
  static stateOf(signal) {
    if (#state in Object(signal)) return signal.#state;
    throw new TypeError("The value is not of type 'AbortSignal'.");
  }
}

/** @param {object} signal */
const addState = (signal) => void new WithState(signal);

module.exports = { addState, stateOf: WithState.stateOf };
