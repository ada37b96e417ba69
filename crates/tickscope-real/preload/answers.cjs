// Answers that come in another order: those of `fetch` and `XMLHttpRequest`, and of a mocked module's functions.

const { isPromise } = require('node:util').types;
const { held, hold, overtake, sleep } = require('./holds.cjs');
const { callerOf, planned, reach, running, wrap } = require('./points.cjs');

const REQUESTS = 'requests';
const { defineProperty, getOwnPropertyDescriptor } = Object;

/** @type {any} The tests' global object. */
let global;
/** @type {WeakMap<Function, Function>} Each function's watched twin, and each twin itself. */
const twins = new WeakMap();
/** @type {WeakSet<Function>} */
const watchedMocks = new WeakSet();
/** @type {(() => void)[]} */
const undo = [];
let mocksSeen = 0;
/** A mock that stands for `fetch` gives one answer, not two. */
let depth = 0;
/** Sinon reads back a property that it has defined, and must find its very stub. */
let isReadBack = false;

/** Fake timers put time in the test's hands, so then nothing is delayed. */
const timersAreFake = () => 'clock' in global.setTimeout || '_isMockFunction' in global.setTimeout;

/** What an answer must wait for, if anything. @param {string} group @param {string} label @param {Function} wrapper */
function gateFor(group, label, wrapper) {
  const trace = {};
  if (!running() || timersAreFake()) return undefined;
  Error.captureStackTrace(trace, wrapper);
  const caller = { via: '', isOwn: true, trace, ...callerOf(wrapper, false), place: group };
  const latency = group === REQUESTS ? reach('latency', caller, { label, isIdle: true }) : undefined;
  if (latency !== undefined) return sleep(latency);
  const waiting = held.get(group);
  const ms = reach('answer', caller, { label, group }, !waiting);
  if (ms !== undefined) return hold(group, ms);
  if (!waiting || planned('in-order:0') === undefined) return undefined;
  overtake(group);
  return waiting.released.then(() => sleep(0));
}

/** @param {any} original @param {string} group @param {(args: any[]) => string} labelOf */
function twinOf(original, group, labelOf) {
  if (typeof original !== 'function') return original;
  if (twins.has(original)) return twins.get(original);
  /** @type {(real: Function, self: unknown, args: unknown[]) => unknown} */
  const apply = (real, self, args) => {
    let answer;
    depth += 1;
    try {
      answer = Reflect.apply(real, self, args);
    } finally {
      depth -= 1;
    }
    if (depth > 0 || !isPromise(answer)) return answer;
    const gate = gateFor(group, labelOf(args), apply);
    if (!gate) return held.has(group) ? answer.finally(() => overtake(group)) : answer;
    answer.catch(() => {});
    return global.Promise.resolve(gate).then(() => answer);
  };
  const twin = new Proxy(original, { apply });
  twins.set(original, twin).set(twin, twin);
  return twin;
}

/** A query may hold a secret, and reports get shared. @param {unknown} method @param {unknown} url */
const requestLabel = (method, url) => `${method} ${String(url).replace(/\?.*|(?<=\/\/)[^/]*@/g, '')}`;

/** A request that is held is sent late. @param {any} request */
function watchedRequest(request) {
  let label = '';
  /** @type {Record<PropertyKey, Function>} */
  const methods = {
    __proto__: /** @type {any} */ (null),
    open: (/** @type {unknown[]} */ ...args) => (
      (label = requestLabel(args[0], args[1])),
      request.open(...args)
    ),
    send(/** @type {unknown} */ body) {
      const gate = gateFor(REQUESTS, label, methods.send);
      if (gate) return void gate.then(() => request.readyState === request.OPENED && request.send(body));
      request.addEventListener('loadend', () => overtake(REQUESTS));
      return request.send(body);
    },
  };
  return new Proxy(request, {
    get: (_, key) => methods[key] ?? request[key],
    set: (_, key, value) => Reflect.set(request, key, value),
  });
}

/** Keeps watching a global that the test assigns to. @param {string} name @param {(value: any) => unknown} watched */
function watchGlobal(name, watched) {
  const before = getOwnPropertyDescriptor(global, name);
  // Some environments have no `fetch` until a test assigns one.
  if (before ? !before.configurable : name !== 'fetch') return;
  let [value, isAssigned] = [global[name], false];
  const get = () => (isReadBack ? ((isReadBack = false), value) : watched(value));
  const set = (/** @type {unknown} */ assigned) => void ([value, isAssigned] = [assigned, true]);
  defineProperty(global, name, { get, set, configurable: true, enumerable: before?.enumerable });
  undo.push(() => {
    if (getOwnPropertyDescriptor(global, name)?.get !== get) return;
    if (before) defineProperty(global, name, before);
    else Reflect.deleteProperty(global, name);
    if (isAssigned) Reflect.set(global, name, value);
  });
}

/** @param {any} testsGlobal */
function watchRequests(testsGlobal) {
  [global, isReadBack] = [testsGlobal, false];
  watchGlobal('fetch', (fetch) =>
    twinOf(fetch, REQUESTS, ([input, init]) =>
      requestLabel(init?.method ?? input?.method ?? 'GET', input?.url ?? input),
    ),
  );
  watchGlobal('XMLHttpRequest', (Request) => {
    if (typeof Request !== 'function' || '_isMockFunction' in Request) return Request;
    if (!twins.has(Request)) {
      const twin = new Proxy(Request, { construct: (real, args) => watchedRequest(new real(...args)) });
      twins.set(Request, twin).set(twin, twin);
    }
    return twins.get(Request);
  });
}

function unwatchRequests() {
  for (const step of undo.splice(0)) step();
}

const isWatching = () => undo.length > 0;

/** A stub must find the plain property, and then we watch what it left. @param {any} owner @param {string} name */
function watchStubs(owner, name) {
  wrap(owner, name, (real, self, args) => {
    if (!isWatching() || !args.some((it) => it === 'fetch' || it === 'XMLHttpRequest'))
      return Reflect.apply(real, self, args);
    unwatchRequests();
    try {
      return Reflect.apply(real, self, args);
    } finally {
      watchRequests(global);
      isReadBack = name === 'defineProperty';
    }
  });
}

/** Libraries such as Sinon don't stub a getter, and the test would then send real requests. @param {any} realm */
function watchDescriptors(realm) {
  for (const owner of [realm.Object, realm.Reflect])
    for (const name of ['defineProperty', 'getOwnPropertyDescriptor']) watchStubs(owner, name);
}

/** `mockResolvedValue` and the like all go through these two methods. @param {any} mock @param {string} label */
function watchMock(mock, label, group = `mock${mocksSeen++}`) {
  watchedMocks.add(mock);
  for (const name of ['mockImplementation', 'mockImplementationOnce']) {
    wrap(mock, name, (real, self, [body]) => real.call(self, watchedBody(body, group, label)));
  }
  return mock;
}

/** One body may serve several mocks, so each gets its own twin. @param {any} body @param {string} group @param {string} label */
function watchedBody(body, group, label) {
  return typeof body === 'function' ? twinOf(new Proxy(body, {}), group, () => label) : body;
}

/** Watches an automatic mock of a module, down to its exported objects' methods. @param {any} exports */
function watchModule(exports, levels = 2) {
  for (const [key, { value }] of Object.entries(Object.getOwnPropertyDescriptors(exports ?? {}))) {
    if (value?._isMockFunction && !watchedMocks.has(value)) watchMock(value, `the mock of \`${key}\``);
    else if (levels > 1 && typeof value === 'object') watchModule(value, levels - 1);
  }
  return exports;
}

/** A mock that is made outside any test is taken for a module's, as in a factory. @param {any} owner */
function watchNewMocks(owner) {
  wrap(owner, 'fn', (real, self, args) => {
    if (running()) return Reflect.apply(real, self, args);
    const [group, label] = [`mock${mocksSeen++}`, 'a mocked function'];
    const bodies = args.map((body) => watchedBody(body, group, label));
    return watchMock(Reflect.apply(real, self, bodies), label, group);
  });
}

module.exports = {
  forgetMocks: () => (mocksSeen = 0),
  unwatchRequests,
  watchDescriptors,
  watchModule,
  watchNewMocks,
  watchRequests,
  watchStubs,
};
