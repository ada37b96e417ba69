// The objects of https://tc39.es/proposal-explicit-resource-management/, which Boa lacks.
// Compilers turn `using` into code that needs them.

const { asyncDispose, dispose } = /** @type {Record<string, symbol>} */ (/** @type {unknown} */ (Symbol));
const HIDDEN = { writable: true, configurable: true };

/** @typedef {(() => unknown) | undefined} Disposer Absent for `null` in an async stack, which still costs a tick. */

/** @type {(error: unknown, suppressed: unknown, message?: unknown) => Error} */
function SuppressedError(error, suppressed, message) {
  const made = Reflect.construct(Error, [message], new.target ?? SuppressedError);
  return Object.defineProperties(made, {
    error: { value: error, ...HIDDEN },
    suppressed: { value: suppressed, ...HIDDEN },
  });
}
Object.setPrototypeOf(SuppressedError, Error);
Object.defineProperty(SuppressedError, 'prototype', {
  writable: false,
  value: Object.create(Error.prototype, {
    constructor: { value: SuppressedError, ...HIDDEN },
    name: { value: 'SuppressedError', ...HIDDEN },
    message: { value: '', ...HIDDEN },
  }),
});

/** @type {(method: unknown) => Function} */
function callable(method) {
  if (typeof method !== 'function') throw new TypeError('The means of disposal is not a function');
  return method;
}

/** @type {(method: unknown, receiver: unknown, ...args: unknown[]) => () => unknown} */
function bound(method, receiver, ...args) {
  const checked = callable(method);
  return () => Reflect.apply(checked, receiver, args);
}

/** @type {(value: any, key: symbol) => unknown} */
function methodOf(value, key) {
  if (Object(value) !== value) throw new TypeError('Only an object can be disposed of');
  return value[key];
}

/** @type {(disposers: Disposer[] | undefined) => Disposer[]} */
function pending(disposers) {
  if (!disposers) throw new ReferenceError('The stack is already disposed');
  return disposers;
}

/** @type {(errors: unknown[]) => void} Each error suppresses those before it. */
function throwAll(errors) {
  if (errors.length) throw errors.reduce((suppressed, error) => SuppressedError(error, suppressed));
}

class DisposableStack {
  /** @type {Disposer[] | undefined} */
  #disposers = [];

  get disposed() {
    return !this.#disposers;
  }
  /** @param {unknown} value */
  use(value) {
    const disposers = pending(this.#disposers);
    if (value !== null && value !== undefined) disposers.push(bound(methodOf(value, dispose), value));
    return value;
  }
  /** @param {unknown} value @param {unknown} onDispose */
  adopt(value, onDispose) {
    pending(this.#disposers).push(bound(onDispose, undefined, value));
    return value;
  }
  /** @param {unknown} onDispose */
  defer(onDispose) {
    pending(this.#disposers).push(bound(onDispose, undefined));
  }
  move() {
    const other = new DisposableStack();
    other.#disposers = pending(this.#disposers);
    this.#disposers = undefined;
    return other;
  }
  dispose() {
    const disposers = this.#disposers ?? [];
    this.#disposers = undefined;
    const errors = [];
    while (disposers.length) {
      try {
        disposers.pop()?.();
      } catch (error) {
        errors.push(error);
      }
    }
    throwAll(errors);
  }
}

/** @type {(value: unknown) => Disposer} https://tc39.es/proposal-explicit-resource-management/#sec-getdisposemethod */
function asyncDisposerOf(value) {
  if (value === null || value === undefined) return undefined;
  const method = methodOf(value, asyncDispose);
  if (method !== null && method !== undefined) return bound(method, value);
  const disposeNow = bound(methodOf(value, dispose), value);
  return async () => void disposeNow();
}

class AsyncDisposableStack {
  /** @type {Disposer[] | undefined} */
  #disposers = [];

  get disposed() {
    return !this.#disposers;
  }
  /** @param {unknown} value */
  use(value) {
    pending(this.#disposers).push(asyncDisposerOf(value));
    return value;
  }
  /** @param {unknown} value @param {unknown} onDisposeAsync */
  adopt(value, onDisposeAsync) {
    pending(this.#disposers).push(bound(onDisposeAsync, undefined, value));
    return value;
  }
  /** @param {unknown} onDisposeAsync */
  defer(onDisposeAsync) {
    pending(this.#disposers).push(bound(onDisposeAsync, undefined));
  }
  move() {
    const other = new AsyncDisposableStack();
    other.#disposers = pending(this.#disposers);
    this.#disposers = undefined;
    return other;
  }
  async disposeAsync() {
    const disposers = this.#disposers ?? [];
    this.#disposers = undefined;
    const errors = [];
    let [needsAwait, hasAwaited] = [false, false];
    while (disposers.length) {
      const disposer = disposers.pop();
      needsAwait ||= !disposer;
      if (!disposer) continue;
      try {
        const result = disposer();
        hasAwaited = true;
        await result;
      } catch (error) {
        errors.push(error);
      }
    }
    if (needsAwait && !hasAwaited) await undefined;
    throwAll(errors);
  }
}

/** @type {(Stack: Function, key: symbol, method: Function) => void} */
function addSymbols(Stack, key, method) {
  Object.defineProperties(Stack.prototype, {
    [key]: { value: method, ...HIDDEN },
    [Symbol.toStringTag]: { value: Stack.name, configurable: true },
  });
}
addSymbols(DisposableStack, dispose, DisposableStack.prototype.dispose);
addSymbols(AsyncDisposableStack, asyncDispose, AsyncDisposableStack.prototype.disposeAsync);

module.exports = { AsyncDisposableStack, DisposableStack, SuppressedError };
