// Jest's globals.
// https://jestjs.io/docs/api

const { defineGlobals } = require('./environment.js');
const { loadExpect } = require('./jest-expect.js');
const { newJest } = require('./jest-object.js');
const { packageLoader } = require('./jest-packages.js');
const { load } = require('./modules.js');
const { supplied } = require('./resolve.js');
const session = require('./session.js');
const { Suite, callInTime, runSuite } = require('./suite.js');

/** @typedef {{ skip?: boolean, only?: boolean, failing?: boolean }} Modes */

const file = new Suite();
let current = file;
const settings = { timeout: 5000 };

/** @param {any} title A string, or a class or function that lends its name. */
const nameOf = (title) => (typeof title === 'function' ? title.name : `${title}`);

/** @param {Function} code @param {number} [timeout] @returns {import('./suite.js').Step} */
function step(code, timeout) {
  const declared = new Error();
  return (test) => callInTime(code, test?.context, [], { timeout: timeout ?? settings.timeout, declared });
}

/** @param {Modes} modes */
const declareSuite = (modes) => (/** @type {unknown} */ title, /** @type {Function} */ declare) => {
  const outer = current;
  current = new Suite(outer, nameOf(title), modes);
  try {
    declare();
  } finally {
    current = outer;
  }
};

/** @param {import('./suite.js').Step} body @returns {import('./suite.js').Step} */
const inverted = (body) => (test) =>
  Promise.resolve(body(test)).then(
    () => Promise.reject(new Error('The test is marked `failing`, and it passed.')),
    () => {},
  );

/** @param {Modes} modes @returns {(title: unknown, code: Function, timeout?: number) => void} */
const declareTest = (modes) => (title, code, timeout) => {
  const body = step(code, timeout);
  current.addTest(nameOf(title), modes.failing ? inverted(body) : body, modes);
};

/** @param {(name: string) => any} loadPackage */
function declarations(loadPackage) {
  /** @param {Function} declare @param {boolean} takesDone */
  const withEach = (declare, takesDone) =>
    Object.assign(declare, {
      each: (/** @type {unknown[]} */ ...table) =>
        loadPackage('jest-each').bind(declare, takesDone)(...table),
    });
  const suite = (/** @type {Modes} */ modes) => withEach(declareSuite(modes), false);
  const plain = (/** @type {Modes} */ modes) =>
    Object.assign(withEach(declareTest(modes), true), {
      failing: withEach(declareTest({ ...modes, failing: true }), true),
    });
  const [skip, only] = [plain({ skip: true }), plain({ only: true })];
  const todo = (/** @type {unknown} */ title) => declareTest({ skip: true })(title, () => {});
  // DEVIATION: `concurrent` tests run in turn.
  const test = Object.assign(plain({}), {
    skip,
    only,
    todo,
    concurrent: Object.assign(plain({}), { skip, only }),
  });
  const describe = Object.assign(suite({}), { skip: suite({ skip: true }), only: suite({ only: true }) });
  /** @param {import('./suite.js').HookName} name @returns {(code: Function, timeout?: number) => void} */
  const hook = (name) => (code, timeout) => void current.hooks[name].push(step(code, timeout));
  return {
    describe,
    xdescribe: describe.skip,
    fdescribe: describe.only,
    test,
    it: test,
    xtest: skip,
    xit: skip,
    fit: only,
    beforeAll: hook('beforeAll'),
    afterAll: hook('afterAll'),
    beforeEach: hook('beforeEach'),
    afterEach: hook('afterEach'),
  };
}

/** @type {import('./types.js').Runner} */
async function run(setup) {
  const { options } = setup;
  settings.timeout = options.testTimeout ?? settings.timeout;
  require('../node/process.js').process.env.JEST_WORKER_ID = '1';
  const loadPackage = packageLoader(setup.folder);
  const expect = loadExpect(loadPackage, setup);
  const jest = newJest(loadPackage, setup, settings);
  const globals = { ...declarations(loadPackage), expect, jest };
  supplied.set('@jest/globals', () => globals);
  defineGlobals({ ...options.globals, ...globals });
  if (options.fakeTimers?.enableGlobally) jest.useFakeTimers();
  for (const path of setup.setupFiles) await load(path).pending;

  const testPath = await session.file();
  expect.setState({ testPath });
  await load(testPath).pending;
  const { tests } = file;
  if (tests.length === 0) throw new Error('The file declares no test.');
  if (tests.some((test) => test.only && !test.skip)) for (const test of tests) test.skip ||= !test.only;
  await session.collected();
  await runSuite(file, {
    beforeTest(test) {
      test.context = {};
      expect.setState({ currentTestName: test.names.join(' '), suppressedErrors: [] });
      if (options.resetModules) jest.resetModules();
      if (options.clearMocks) jest.clearAllMocks();
      if (options.resetMocks) jest.resetAllMocks();
      if (options.restoreMocks) jest.restoreAllMocks();
    },
    afterTest: () => [
      ...expect.getState().suppressedErrors,
      ...expect.extractExpectedAssertionsErrors().map((/** @type {any} */ { error }) => error),
    ],
  });
}

module.exports = { run };
