// Mocks answer at once. In a search they take as long as what they stand for may.

const loop = require('native:loop');
const { Answers, after } = require('./answers.js');
const { loadedPackages, mockedModules } = require('./modules.js');

/** @type {any} */
const global = globalThis;
/** @type {WeakMap<Function, Function>} Each stub's slow twin, and each twin itself. */
const twins = new WeakMap();
/** @type {Map<string, ReturnType<typeof loop.origin>>} Where each URL that MSW intercepts was last fetched. */
const origins = new Map();
/** @type {import('./types.js').Trial} */
let trial;
/** @type {Answers} */
const requests = new Answers('request');

/** @param {string} method @param {unknown} url @param {ReturnType<typeof loop.origin>} origin */
function delay(method, url, origin) {
  const request = `${method} ${`${url}`.replace(/^http:\/\/localhost(?=\/)/, '')}`;
  return requests.wait(trial, request, `mocked response to ${request}`, origin);
}

/** A proxy, so that it is still the test's spy. @param {any} stub */
function slowTwin(stub) {
  const isMsw = () =>
    Object.getOwnPropertySymbols(stub).some((key) => /isPatchedModule/.test(key.description ?? ''));
  if (typeof stub !== 'function' || stub === require('../web/fetch.js').fetch) return stub;
  if (!twins.has(stub)) {
    const twin = new Proxy(stub, {
      apply(_, self, args) {
        const [input, init] = args;
        if (isMsw()) origins.set(`${input?.url ?? input}`, loop.origin());
        const answer = Reflect.apply(stub, self, args);
        if (!(answer instanceof Promise) || isMsw()) return answer;
        return after(
          delay(init?.method ?? input?.method ?? 'GET', input?.url ?? input, loop.origin()),
          answer,
        );
      },
    });
    twins.set(stub, twin).set(twin, twin);
  }
  return twins.get(stub);
}

/** Catches each way to stub `fetch`: assignment, and the `defineProperty` of `stubGlobal` and `spyOn`. */
function delayStubs() {
  const { defineProperty } = global.Object;
  /** @param {PropertyDescriptor} property */
  function watch(property) {
    let { value } = property;
    const get = () => slowTwin(property.get ? property.get.call(global) : value);
    const set = property.set ?? ((/** @type {unknown} */ assigned) => void (value = assigned));
    return defineProperty(global, 'fetch', { get, set, configurable: true });
  }
  watch(Object.getOwnPropertyDescriptor(global, 'fetch') ?? {});
  /** @type {(target: object, key: PropertyKey, property: PropertyDescriptor) => object} */
  global.Object.defineProperty = (target, key, property) =>
    target === global && key === 'fetch' && ('value' in property || property.get)
      ? watch(property)
      : defineProperty(target, key, property);
}

/** @param {string} url An absolute one, though the program's may have been relative. */
const originOf = (url) => [...origins].findLast(([fetched]) => url.endsWith(fetched))?.[1];

/** Every handler of MSW's answers through `RequestHandler.prototype.run`, whether for `fetch` or XHR. */
function delayHandlers() {
  for (const prototype of new Set(
    loadedPackages('msw').map((exports) => exports?.RequestHandler?.prototype),
  )) {
    const run = prototype?.run;
    if (!run) continue;
    /** @param {any[]} args */
    prototype.run = async function (...args) {
      const result = await run.apply(this, args);
      if (result?.response)
        await delay(result.request.method, result.request.url, originOf(result.request.url));
      return result;
    };
  }
}

/** @param {any} mock A spy or a plain function. @param {string} name @returns {Function} What is to stand for it. */
function delayFunction(mock, name) {
  const answers = new Answers('function');
  /** @param {any} body */
  const slow = (body) =>
    typeof body !== 'function'
      ? body
      : new Proxy(body, {
          apply(_, self, args) {
            const answer = Reflect.apply(body, self, args);
            if (!(answer instanceof Promise)) return answer;
            return after(
              answers.wait(trial, `${name}()`, `mocked answer of ${name}()`, loop.origin()),
              answer,
            );
          },
        });
  if (!mock._isMockFunction) return slow(mock);
  // `mockResolvedValue` and the like go through these two.
  for (const method of ['mockImplementation', 'mockImplementationOnce']) {
    const set = mock[method];
    mock[method] = (/** @type {unknown} */ body) => set.call(mock, slow(body));
  }
  if (mock.getMockImplementation()) mock.mockImplementation(mock.getMockImplementation());
  return mock;
}

/** Goes down to the methods of exported objects. @param {any} exports @param {any} original What isn't mocked. */
function delayFunctions(exports, original, levels = 2) {
  for (const name of Object.keys(Object(exports))) {
    const value = exports[name];
    if (Object(value) !== value || twins.has(value) || (value === original?.[name] && !value._isMockFunction))
      continue;
    const twin = typeof value === 'function' ? delayFunction(value, name) : value;
    twins.set(value, twin).set(twin, twin);
    if (twin !== value) Reflect.defineProperty(exports, name, { value: twin });
    if (levels > 1) delayFunctions(value, original?.[name], levels - 1);
  }
}

/** @param {import('./types.js').Trial} given */
function watchMocks(given) {
  trial = given;
  if (trial.watched.includes('request')) {
    delayStubs();
    delayHandlers();
  }
  if (trial.watched.includes('function')) {
    for (const [exports, original] of mockedModules.known) delayFunctions(exports, original);
    mockedModules.add = delayFunctions;
  }
}

module.exports = { watchMocks };
