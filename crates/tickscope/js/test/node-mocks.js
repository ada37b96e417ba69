// `mock` of `node:test`, which no package holds.
// https://nodejs.org/docs/latest-v20.x/api/test.html#class-mocktracker

const { lack } = require('./session.js');

/** @param {Function} original @param {Function} implementation @param {number} times @param {() => void} putBack */
function spy(original, implementation, times, putBack) {
  /** @type {object[]} */
  let calls = [];
  /** @type {Map<number, Function>} By the number of the call. */
  const once = new Map();
  const mock = {
    get calls() {
      return [...calls];
    },
    callCount: () => calls.length,
    resetCalls: () => void (calls = []),
    mockImplementation: (/** @type {Function} */ next) => void (implementation = next),
    mockImplementationOnce: (/** @type {Function} */ next, call = calls.length) => void once.set(call, next),
    restore: () => void ((implementation = original), putBack()),
  };

  /** @param {any} self @param {unknown[]} args @param {Function} [target] For `new`. */
  function record(self, args, target) {
    const code = once.get(calls.length) ?? implementation;
    once.delete(calls.length);
    if (calls.length + 1 === times) mock.restore();
    const call = {
      arguments: args,
      error: undefined,
      result: undefined,
      stack: new Error(),
      target: target && original,
      this: self,
    };
    try {
      call.result = target
        ? (call.this = Reflect.construct(code, args, target))
        : Reflect.apply(code, self, args);
      return /** @type {any} */ (call.result);
    } catch (error) {
      Object.assign(call, { error });
      throw error;
    } finally {
      calls.push(call);
    }
  }

  const proxy = new Proxy(original, {
    apply: (_, self, args) => record(self, args),
    construct: (_, args, target) => record(undefined, args, target),
    get: (target, key) => (key === 'mock' ? mock : Reflect.get(target, key)),
  });
  return { proxy, mock };
}

/** The functions and the options among optional arguments. @param {any[]} args */
const sorted = (args) => ({
  functions: args.filter((it) => typeof it === 'function'),
  options: args.find((it) => typeof it === 'object') ?? {},
});

/** @param {object | null} object @param {PropertyKey} name @returns {PropertyDescriptor | undefined} */
const findProperty = (object, name) =>
  object
    ? (Object.getOwnPropertyDescriptor(object, name) ?? findProperty(Object.getPrototypeOf(object), name))
    : undefined;

class MockTracker {
  /** @type {{ restore(): void }[]} */
  #mocks = [];
  /** @type {InstanceType<typeof import('./node-mock-timers.js').MockTimers> | undefined} */
  #timers;

  get timers() {
    return (this.#timers ??= new (require('./node-mock-timers.js').MockTimers)());
  }

  /** @param {unknown[]} args */
  fn(...args) {
    const { functions, options } = sorted(args);
    const original = (args[0] && functions[0]) || function () {};
    const { proxy, mock } = spy(original, functions.at(-1) ?? original, options.times, () => {});
    this.#mocks.push(mock);
    return proxy;
  }

  /** @param {any} object @param {PropertyKey} name @param {unknown[]} args */
  method(object, name, ...args) {
    const { functions, options } = sorted(args);
    const property = findProperty(object, name);
    const key = options.getter ? 'get' : options.setter ? 'set' : 'value';
    const original = key === 'value' ? object[name] : property?.[key];
    if (!property || typeof original !== 'function')
      throw require('../node/errors.js').codedError(
        TypeError,
        'ERR_INVALID_ARG_VALUE',
        `'${String(name)}' must be a method`,
      );
    const putBack = () => void Object.defineProperty(object, name, property);
    const { proxy, mock } = spy(original, functions[0] ?? original, options.times, putBack);
    const kept = key === 'value' ? { enumerable: property.enumerable, writable: true } : property;
    // Through the program's `defineProperty`, which `latency.js` watches for a stub of `fetch`.
    const { defineProperty } = globalThis.Object;
    defineProperty(object, name, { ...kept, [key]: proxy, configurable: true });
    this.#mocks.push(mock);
    return proxy;
  }

  /** @param {object} object @param {PropertyKey} name @param {unknown[]} args */
  getter(object, name, ...args) {
    return this.method(object, name, { ...sorted(args).options, getter: true }, ...args);
  }

  /** @param {object} object @param {PropertyKey} name @param {unknown[]} args */
  setter(object, name, ...args) {
    return this.method(object, name, { ...sorted(args).options, setter: true }, ...args);
  }

  module = () => lack('`mock.module` of `node:test`');
  property = () => lack('`mock.property` of `node:test`');

  restoreAll() {
    for (const mock of this.#mocks.toReversed()) mock.restore();
  }

  reset() {
    this.restoreAll();
    this.#timers?.reset();
    this.#mocks = [];
  }
}

module.exports = { MockTracker };
