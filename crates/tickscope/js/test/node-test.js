// `node:test`. A subtest is part of its parent, and shares its verdict.
// https://nodejs.org/docs/latest-v20.x/api/test.html

const native = require('native:test');
const { catchErrors, checkExitCode } = require('./environment.js');
const { loadFile, supply } = require('./modules.js');
const { MockTracker } = require('./node-mocks.js');
const { TestContext, readArguments, timed } = require('./node-test-context.js');
const session = require('./session.js');
const { Suite, failAtOnce, runSuite } = require('./suite.js');

const file = new Suite();
let current = file;
/** @type {TestContext | undefined} */
let running;
/** @type {(() => Promise<void>)[]} What is left of each `describe` whose function is async. */
const unfinished = [];
/** @type {Map<import('./suite.js').Test, () => void>} */
const awaited = new Map();
/** Tests run once the file has declared them all, or waits for one. */
let startRunning = () => {};

/** @param {import('./suite.js').Test | undefined} last @returns {Promise<void>} Fulfilled when that test has run. */
function ending(last) {
  /** @type {Promise<void>} */
  const promise = new Promise((resolve) => (last ? awaited.set(last, resolve) : resolve()));
  /** @param {unknown[]} handlers */
  const then = (...handlers) => (
    startRunning(),
    Promise.prototype.then.apply(promise, /** @type {[]} */ (handlers))
  );
  // `await` calls `then` only on a promise whose constructor isn't `Promise`.
  // oxlint-disable-next-line unicorn/no-thenable
  return Object.defineProperties(promise, { then: { value: then }, constructor: { value: undefined } });
}

/** @param {object} modes @param {unknown[]} args */
function declareTest(modes, args) {
  const { name, options, code } = readArguments(args, modes);
  if (running) return running.test(name, options, code);
  const step = timed(code, { timeout: current.timeout, ...options });
  /** @type {import('./suite.js').Step} */
  const body = (test) => test?.context.perform(step);
  return ending(current.addTest(name, body, { skip: !!(options.skip || options.todo) }));
}

/** @param {object} modes @param {unknown[]} args */
function declareSuite(modes, args) {
  const { name, options, code } = readArguments(args, modes);
  if (running) return running.test(name, options, code);
  const outer = current;
  const suite = (current = new Suite(outer, name, { ...options, skip: !!(options.skip || options.todo) }));
  try {
    if (code[Symbol.toStringTag] !== 'AsyncFunction') code({ name });
    // Those run one at a time, so that each test lands in the suite that declares it.
    else unfinished.push(async () => void (((current = suite), await code({ name })), (current = file)));
  } finally {
    current = outer;
  }
  return Promise.resolve();
}

/** `only` means nothing without Node's `--test-only`. @param {typeof declareTest} declare */
function withModes(declare) {
  const variant =
    (/** @type {object} */ modes) =>
    (/** @type {unknown[]} */ ...args) =>
      declare(modes, args);
  return Object.assign(variant({}), {
    skip: variant({ skip: true }),
    todo: variant({ todo: true }),
    only: variant({}),
  });
}

/** @param {import('./suite.js').HookName} name @returns {(code: Function, options?: object) => void} */
const hook = (name) => (code, options) => {
  const step = timed(code, options);
  if (running) running.addHook(name, step);
  else current.hooks[name].push((test) => step(test?.context ?? new TestContext([''])));
};

function exportsOfNodeTest() {
  const [test, describe] = [withModes(declareTest), withModes(declareSuite)];
  return Object.assign(test, {
    test,
    it: test,
    describe,
    suite: describe,
    mock: new MockTracker(),
    before: hook('beforeAll'),
    after: hook('afterAll'),
    beforeEach: hook('beforeEach'),
    afterEach: hook('afterEach'),
    run: () => session.lack('`run` of `node:test`'),
  });
}

/** @type {import('./types.js').Runner} */
async function run({ setupFiles }) {
  catchErrors(failAtOnce);
  supply('node:test', exportsOfNodeTest());
  for (const path of setupFiles) await loadFile(path);
  const main = native.runMain(await session.file());
  const evaluated = Promise.resolve(main instanceof Promise && main);
  const waitsForATest = () => new Promise((resolve) => (startRunning = () => resolve(null)));
  /** @param {Promise<unknown>} work */
  const untilStuck = (work) => Promise.race([work, waitsForATest()]);
  await untilStuck(evaluated);
  while (unfinished.length > 0) await untilStuck(/** @type {Function} */ (unfinished.shift())());
  await session.collected();
  /** @type {import('./suite.js').Watcher} */
  const watcher = {
    beforeTest(test, suites) {
      /** @param {import('./suite.js').Step[]} steps */
      const forSubtests = (steps) =>
        steps.map((step) => async (/** @type {TestContext} */ context) => step({ ...test, context }));
      const outer = suites.map(({ hooks }) => ({
        beforeEach: forSubtests(hooks.beforeEach),
        afterEach: forSubtests(hooks.afterEach),
      }));
      running = test.context = new TestContext(test.names, outer);
    },
    afterTest(test) {
      test.skip = test.context.isSkipped;
      running = undefined;
    },
    /** The file may declare more once the test that it waits for has ended. */
    async afterChild(child) {
      if (child instanceof Suite) return;
      awaited.get(child)?.();
      if (child === file.children.at(-1)) await untilStuck(evaluated);
    },
  };
  let hasTests = false;
  // And it may go on declaring them for as long as anything keeps its process alive.
  do {
    await runSuite(file, watcher);
    hasTests ||= file.tests.length > 0;
    Object.assign(file.hooks, { beforeAll: [], afterAll: [] });
    file.children = [];
    await untilStuck(session.drained());
  } while (file.children.length > 0);
  checkExitCode();
  if (!hasTests) session.leaveOut('');
}

module.exports = { run };
