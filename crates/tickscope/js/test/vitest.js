// Runs a file with the project's own Vitest: its `describe`, `expect`, `vi` and snapshots. This stands in for the
// worker process around them.
// https://vitest.dev/advanced/runner

const native = require('native:test');
const { hasWindow } = require('../hosts/profile.js');
const { defineGlobals } = require('./environment.js');
const { importFile, namespaceWhenDone, request } = require('./modules.js');
const { absent } = require('./other-modules.js');
const { resolve, supplied } = require('./resolve.js');
const session = require('./session.js');

const GLOBALS =
  `suite test describe it chai expect assert expectTypeOf assertType vitest vi beforeAll afterAll
  beforeEach afterEach aroundAll aroundEach onTestFailed onTestFinished`.split(/\s+/);

const snapshotEnvironment = {
  getVersion: () => '1',
  getHeader: () => '',
  resolvePath: async (/** @type {string} */ path) => path.replace(/[^\\/]*$/, '__snapshots__/$&.snap'),
  /** @param {string} test @param {string} path */
  resolveRawPath: async (test, path) => require('../node/path.js').resolve(test, '..', path),
  readSnapshotFile: async (/** @type {string} */ path) => native.readText(path) ?? null,
  async saveSnapshotFile() {},
  async removeSnapshotFile() {},
};

/** @param {import('./types.js').Setup} setup */
const configOf = ({ folder, setupFiles, options }) => ({
  testTimeout: 5000,
  hookTimeout: 10_000,
  expect: {},
  ...options,
  root: folder,
  setupFiles,
  allowOnly: true,
  maxConcurrency: Infinity,
  // A second try would hide what the search is looking for.
  retry: 0,
  sequence: { hooks: options.sequence?.hooks ?? 'stack', setupFiles: 'list' },
  fakeTimers: { loopLimit: 10_000, shouldClearNativeTimers: true, ...options.fakeTimers },
  snapshotOptions: { updateSnapshot: 'none', snapshotFormat: options.snapshotFormat, snapshotEnvironment },
  tags: [],
  experimental: { importDurations: { limit: 0 } },
});

/** @param {object} config */
const workerState = (config) => ({
  config,
  ctx: { pool: 'threads' },
  environment: { name: hasWindow ? 'jsdom' : 'node' },
  filepath: '',
  providedContext: {},
  moduleCache: new Map(),
  rpc: new Proxy({}, { get: () => async () => {} }),
  onCleanup() {},
});

/** @param {string} folder */
async function loadVitest(folder) {
  const filename = resolve('vitest', `${folder}/package.json`, 'import');
  const part = (/** @type {string} */ name) => namespaceWhenDone(request(name, { filename, exports: {} }));
  supplied.set('vite/module-runner', () => ({ EvaluatedModules: absent('vite/module-runner') }));
  // The runner keeps the timer that it finds now to pace its progress reports, which would race with the tests.
  const { setTimeout } = /** @type {any} */ (globalThis);
  Object.assign(globalThis, { setTimeout() {} });
  const { startTests } = await part('@vitest/runner');
  Object.assign(globalThis, { setTimeout });
  const vitest = await importFile(filename);
  (await part(vitest.TestRunner ? '@vitest/utils/timers' : '@vitest/utils')).setSafeTimers();
  const Base = vitest.TestRunner ?? (await part('vitest/runners')).VitestTestRunner;
  return { vitest, startTests, Base };
}

/** @type {import('./types.js').Runner} */
async function run(setup) {
  const config = configOf(setup);
  const worker = workerState(config);
  const { env } = require('../node/process.js').process;
  const ssr = hasWindow ? '' : '1';
  Object.assign(env, {
    TEST: 'true',
    VITEST: 'true',
    MODE: 'test',
    BASE_URL: '/',
    DEV: '1',
    PROD: '',
    SSR: ssr,
  });
  Object.assign(env, setup.options.env);
  defineGlobals({ __vitest_worker__: worker, ...setup.options.defines });
  const { vitest, startTests, Base } = await loadVitest(setup.folder);
  require('./vitest-mocks.js').install(vitest.vi, setup.folder);
  if (setup.globals) defineGlobals(Object.fromEntries(GLOBALS.map((name) => [name, vitest[name]])));
  if (setup.options.chaiConfig) Object.assign(vitest.chai.config, setup.options.chaiConfig);
  for (const path of setup.options.snapshotSerializers ?? [])
    vitest.expect.addSnapshotSerializer((await importFile(path)).default);
  const runner = require('./vitest-runner.js').newRunner(Base, config, worker);
  await startTests([`${setup.folder}/test`], runner);
  runner.suiteErrors().forEach(session.fail);
}

module.exports = { run };
