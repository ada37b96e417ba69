// Mocked requests answer at once. In the other orders they take as long as real ones may.

const loop = require('native:loop');
const { registry } = require('./modules.js');
const { noteDelay } = require('./session.js');

/** @type {any} */
const global = globalThis;
/** @type {WeakMap<Function, Function>} Each stub's slow twin, and each twin itself. */
const twins = new WeakMap();
/** @type {Map<string, ReturnType<typeof loop.origin>>} Where each URL that MSW intercepts was last fetched. */
const origins = new Map();
/** @type {[low: number, high: number]} */
let range;

/** Fake timers put time in the test's hands, so then there is no delay. */
const timersAreFake = () => Object.hasOwn(global.setTimeout, 'clock');

/** @param {string} method @param {unknown} url @param {ReturnType<typeof loop.origin>} origin */
function delay(method, url, origin) {
  const request = `${method} ${`${url}`.replace(/^http:\/\/localhost(?=\/)/, '')}`;
  const options = { label: `mocked response to ${request}`, origin, delay: range[0], maxDelay: range[1] };
  const arrive = noteDelay(request);
  return new Promise((done) =>
    loop.queueTask({ source: 'network', wait: 'stated', ...options }, () => done(arrive())),
  );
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
        if (!(answer instanceof Promise) || isMsw() || timersAreFake()) return answer;
        answer.catch(() => {});
        return delay(init?.method ?? input?.method ?? 'GET', input?.url ?? input, loop.origin()).then(
          () => answer,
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
  const own = Object.entries(registry.modules).filter(([id]) => /[\\/]node_modules[\\/]msw[\\/]/.test(id));
  for (const prototype of new Set(own.map(([, { exports }]) => exports?.RequestHandler?.prototype))) {
    const run = prototype?.run;
    if (!run) continue;
    /** @param {any[]} args */
    prototype.run = async function (...args) {
      const result = await run.apply(this, args);
      if (result?.response && !timersAreFake())
        await delay(result.request.method, result.request.url, originOf(result.request.url));
      return result;
    };
  }
}

/** @param {[low: number, high: number]} latency In milliseconds. */
function delayMocks(latency) {
  range = latency;
  delayStubs();
  delayHandlers();
}

module.exports = { delayMocks };
