// In one of Playwright's workers: logs each test's requests, and makes late the one that its order names.
//
// A request is held in a route, so that it is under way for `waitForResponse` and `networkidle` too.

const { readFileSync } = require('node:fs');
const { setTimeout: sleep } = require('node:timers/promises');
const { job, log } = require('./job.cjs');

process.env.NODE_OPTIONS = process.env.TICKSCOPE_NODE_OPTIONS;
const playwright = require(job.package);

/** @typedef {{ id: string, file: string, counts: Map<string, number>, lateEnd?: Promise<unknown> }} Test */
/** @type {Test | undefined} */
let current;
/** @type {WeakMap<object, Promise<unknown>>} */
const holds = new WeakMap();

function currentTest() {
  try {
    const { testId, file } = playwright.test.info();
    if (current?.id !== testId) current = { id: testId, file, counts: new Map() };
    return current;
  } catch {
    return undefined;
  }
}

/** @type {(url: URL, file: string) => string} Reports get shared, so an id or a value stays only if the spec has it. */
function shown({ pathname, search }, file) {
  if (job.reveals) return pathname + search;
  const source = readFileSync(file, 'utf8');
  const hide = (/** @type {string} */ text) => (source.includes(text) ? text : '[redacted]');
  const path = pathname.replace(/[^/]+/g, (part) => (/\d\D*\d\D*\d|.{24}/.test(part) ? hide(part) : part));
  return path + search.replace(/(?<==)[^&]+|(?<=[?&])[^&=]+(?=&|$)/g, hide);
}

/** @param {any} request */
const answerTo = (request) => request.response().then((/** @type {any} */ it) => it?.finished());

/** @type {(request: any) => Promise<unknown> | undefined} Settles when the request may go on. */
function holdOf(request) {
  const test = currentTest();
  if (holds.has(request) || !test || !['fetch', 'xhr'].includes(request.resourceType()))
    return holds.get(request);
  const [method, url] = [request.method(), new URL(request.url())];
  if (!url.protocol.startsWith('http') || request.redirectedFrom()) return undefined;
  // Ids and queries may differ from run to run.
  const endpoint = `${method} ${url.pathname.replace(/[^/]*\d[^/]*/g, '#')}`;
  const count = (test.counts.get(endpoint) ?? 0) + 1;
  test.counts.set(endpoint, count);
  const own = { test: test.id, request: `${endpoint} ${count}` };
  log({ kind: 'asked', ...own, endpoint, label: `${method} ${shown(url, test.file)}` });
  const whenAnswered = async () => {
    const response = await request.response();
    if (response) log({ kind: 'answered', ...own });
    if (await response?.serverAddr()) log({ kind: 'served', ...own });
  };
  // The page may close first.
  whenAnswered().catch(() => {});

  const order = job.orders[test.id];
  /** @type {Promise<unknown>} */
  let hold = Promise.resolve();
  if (order?.late === own.request) {
    hold = sleep(order.ms, undefined, { ref: false });
    test.lateEnd = hold.then(() =>
      Promise.race([answerTo(request), sleep(order.ms, undefined, { ref: false })]),
    );
    test.lateEnd = test.lateEnd.catch(() => {});
  } else if (order?.behind.includes(own.request) && test.lateEnd) {
    hold = test.lateEnd;
  }
  holds.set(request, hold);
  return hold;
}

/** @type {(owner: any, name: string, after: (result: any) => unknown) => void} */
function afterCall(owner, name, after) {
  const original = owner[name];
  owner[name] = async function (/** @type {unknown[]} */ ...args) {
    const result = await original.apply(this, args);
    await after(result);
    return result;
  };
}

/** @type {WeakMap<Function, Function>} */
const wrappers = new WeakMap();

/** @param {any} owner A page or a context. The spec's own routes come before ours, so they must wait too. */
function holdInRoutesOf(owner) {
  const { route, unroute } = owner;
  owner.route = (
    /** @type {unknown} */ url,
    /** @type {Function} */ handler,
    /** @type {unknown} */ options,
  ) => {
    const waitFirst = async (/** @type {unknown} */ own, /** @type {unknown} */ request) => {
      await holdOf(request);
      return handler(own, request);
    };
    if (!wrappers.has(handler)) wrappers.set(handler, waitFirst);
    return route.call(owner, url, wrappers.get(handler), options);
  };
  owner.unroute = (/** @type {unknown} */ url, /** @type {Function} */ handler) =>
    unroute.call(owner, url, wrappers.get(handler) ?? handler);
}

/** @param {any} context */
async function watch(context) {
  context.on('request', holdOf);
  // A route turns the cache off, so the default run has none.
  if (Object.keys(job.orders).length === 0) return;
  holdInRoutesOf(context);
  context.on('page', holdInRoutesOf);
  const routeAll = () => context.route('**/*', (/** @type {any} */ route) => route.fallback());
  afterCall(context, 'unrouteAll', routeAll);
  await routeAll();
}

for (const type of [playwright.chromium, playwright.firefox, playwright.webkit]) {
  for (const name of ['launch', 'connect', 'connectOverCDP'])
    afterCall(type, name, (browser) => afterCall(browser, 'newContext', watch));
  afterCall(type, 'launchPersistentContext', watch);
}
