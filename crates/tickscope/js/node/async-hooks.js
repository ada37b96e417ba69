// https://nodejs.org/docs/latest-v20.x/api/async_context.html
// UNSUPPORTED: hooks, and the ids of resources that Node makes.

const loop = require('native:loop');
const { runIn } = require('./async-context.js');
const { checkType } = require('./errors.js');

/** @typedef {Map<object, unknown>} Context Each storage's store. It is replaced, never changed. */

const presentContext = () => /** @type {Context | undefined} */ (loop.continuation());
let lastId = 0;

class AsyncResource {
  #context = presentContext();
  #id = ++lastId;

  /** @param {unknown} type */
  constructor(type) {
    checkType(type, 'string', 'type');
  }

  /** @type {(callback: Function, type?: string, self?: unknown) => Function} */
  static bind(callback, type, self) {
    return new AsyncResource(type ?? 'bound').bind(callback, self);
  }

  /** @type {(callback: Function, self?: unknown, ...args: unknown[]) => unknown} */
  runInAsyncScope(callback, self, ...args) {
    return runIn(this.#context, () => Reflect.apply(callback, self, args));
  }
  /** @type {(callback: Function, self?: unknown) => Function} */
  bind(callback, self) {
    checkType(callback, 'function', 'fn');
    const run = this.runInAsyncScope.bind(this);
    /** @this {unknown} @param {unknown[]} args */
    function bound(...args) {
      return run(callback, self === undefined ? this : self, ...args);
    }
    return Object.defineProperty(bound, 'length', { value: callback.length });
  }
  asyncId() {
    return this.#id;
  }
  emitDestroy() {
    return this;
  }
}

class AsyncLocalStorage {
  /** Stands for this storage in a context. A new one leaves all earlier stores behind. */
  #key = {};
  #defaultValue;

  /** @param {{ defaultValue?: unknown }} [options] */
  constructor(options) {
    this.#defaultValue = options?.defaultValue;
  }

  /** @param {Function} callback */
  static bind(callback) {
    return AsyncResource.bind(callback);
  }
  static snapshot() {
    return AsyncResource.bind((/** @type {Function} */ callback, /** @type {unknown[]} */ ...args) =>
      callback(...args),
    );
  }

  getStore() {
    const context = presentContext();
    return context?.has(this.#key) ? context.get(this.#key) : this.#defaultValue;
  }
  /** @param {unknown} store */
  enterWith(store) {
    loop.setContinuation(new Map(presentContext()).set(this.#key, store));
  }
  /** @type {(store: unknown, callback: Function, ...args: unknown[]) => unknown} */
  run(store, callback, ...args) {
    const outer = this.getStore();
    this.enterWith(store);
    try {
      return Reflect.apply(callback, null, args);
    } finally {
      this.enterWith(outer);
    }
  }
  /** @type {(callback: Function, ...args: unknown[]) => unknown} */
  exit(callback, ...args) {
    return this.run(undefined, callback, ...args);
  }
  disable() {
    this.#key = {};
  }
}

module.exports = { AsyncLocalStorage, AsyncResource };
