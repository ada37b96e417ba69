// Runs a file with the project's own Mocha, made to pause where `session` does.
// https://mochajs.org/api/

const { catchErrors, process } = require('./environment.js');
const { loadFile, requireFile } = require('./modules.js');
const session = require('./session.js');

/** @typedef {any} Suite */
/** @typedef {any} Test */

/** @type {Map<string, Test>} The selected tests that have no verdict yet, by name. */
const waiting = new Map();
/** @type {Map<Test, string>} */
const names = new Map();

/** A test that is tried again is a copy. @param {Test} test */
const nameOf = (test) => names.get(test.retriedTest() ?? test) ?? '';

/** @param {Suite} root */
async function select(root) {
  root.eachTest((/** @type {Test} */ test) => names.set(test, session.nameTest(test.titlePath())));
  await session.collected();
  if (root.hasOnly()) root.filterOnly();
  root.hasOnly = () => false;
  /** @param {Suite} suite */
  (function filter(suite) {
    suite.tests = suite.tests.filter((/** @type {Test} */ test) => session.isSelected(nameOf(test)));
    suite.suites.forEach(filter);
  })(root);
  for (const [test, name] of names) waiting.set(name, test);
}

/** @param {any} runner */
function follow(runner) {
  /** @type {{ name: string, errors: unknown[], skipped?: boolean, willRetry?: boolean } | undefined} */
  let running;
  async function endTest() {
    if (!running) return;
    const { name, errors, ...how } = running;
    running = undefined;
    if (!how.willRetry) waiting.delete(name);
    await session.afterTest(name, errors, how);
  }
  const { hookDown, hookUp } = runner;
  /** @param {string} hook @param {Function} next */
  runner.hookDown = async (hook, next) => {
    await endTest();
    running = { name: nameOf(runner.test), errors: [] };
    await session.beforeTest(running.name);
    hookDown.call(runner, hook, next);
  };
  /** @param {string} hook @param {Function} next */
  runner.hookUp = (hook, next) =>
    hookUp.call(runner, hook, (/** @type {unknown[]} */ ...args) => endTest().then(() => next(...args)));
  runner.on('retry', () => running && (running.willRetry = true));
  runner.on(
    'pending',
    (/** @type {Test} */ test) => running?.name === nameOf(test) && (running.skipped = true),
  );
  runner.on('fail', (/** @type {unknown} */ _, /** @type {unknown} */ error) =>
    running ? running.errors.push(error) : session.fail(error),
  );
  return endTest;
}

/** @type {import('./types.js').Runner} */
async function run({ setupFiles, allFiles }, { main, settings, required, files }) {
  // Mocha's command turns a rejection into an uncaught error.
  const emit = (/** @type {string} */ _, /** @type {unknown} */ error) =>
    process.emit('uncaughtException', error);
  catchErrors(session.fail, { emit });
  const Mocha = requireFile(main);
  const mocha = new Mocha({ ...settings, reporter: class {} });
  for (const path of [...required, ...setupFiles]) {
    const { mochaHooks, mochaGlobalSetup = [] } = (await loadFile(path)) ?? {};
    mocha.rootHooks(typeof mochaHooks === 'function' ? await mochaHooks() : mochaHooks);
    for (const setUp of [mochaGlobalSetup].flat()) await setUp();
  }
  /** @param {string} path */
  async function declare(path) {
    mocha.suite.emit('pre-require', globalThis, path, mocha);
    mocha.suite.emit('require', await loadFile(path), path, mocha);
    mocha.suite.emit('post-require', globalThis, path, mocha);
  }
  for (const path of files) await declare(path);
  /** Another file gives its plugins and root hooks, but no test. @param {string} path */
  async function declareWithoutTests(path) {
    const lists = ['suites', 'tests', '_onlySuites', '_onlyTests'].map((it) => [it, [...mocha.suite[it]]]);
    // One that doesn't load has its own verdict.
    await declare(path).catch(() => {});
    Object.assign(mocha.suite, Object.fromEntries(lists));
  }
  const file = await session.file();
  for (const path of new Set([...allFiles, file]))
    await (path === file ? declare : declareWithoutTests)(path);
  await select(mocha.suite);
  /** @type {() => Promise<void>} */
  const endTest = await new Promise((done) => {
    const end = follow(mocha.run(() => done(end)));
  });
  await endTest();
  for (const name of waiting.keys()) session.leaveOut(name);
  process.removeAllListeners('uncaughtException');
  if (!settings.exit) await session.drained();
}

module.exports = { run };
