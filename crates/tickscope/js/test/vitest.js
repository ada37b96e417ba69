// Runs a file with the project's own Vitest: its `describe`, `expect`, `vi` and snapshots. This stands in for the
// worker process around them.
// https://vitest.dev/advanced/runner

const loop = require('native:loop');
const native = require('native:test');
const { hasWindow } = require('../hosts/profile.js');
const { catchErrors, defineGlobals, process } = require('./environment.js');
const { builtIn, importModule, standIns, supply } = require('./modules.js');
const session = require('./session.js');
const { absent } = require('./stand-ins.js');
const { ask } = require('./tools.js');
const { hooks, importFile, metaEnv } = require('./vitest-modules.js');

const GLOBALS =
  `suite test describe it chai expect assert expectTypeOf assertType vitest vi beforeAll afterAll
  beforeEach afterEach aroundAll aroundEach onTestFailed onTestFinished`.split(/\s+/);
const WINDOWS_OWN =
  `window self top parent document location history localStorage sessionStorage getComputedStyle
  requestAnimationFrame cancelAnimationFrame Node Element HTMLElement`.split(/\s+/);
/** In milliseconds, on a slow machine. */
const LONGEST_EXIT = 50;
const STYLE = /\.(css|less|sass|scss)$/;
const ASSET = /\.(png|jpe?g|gif|svg|ico|webp|avif|woff2?|ttf|otf|eot)$/;

const snapshotEnvironment = {
  getVersion: () => '1',
  getHeader: () => '',
  resolvePath: async (/** @type {string} */ path) => ask('snapshotPath', { path }),
  /** @param {string} test @param {string} path */
  resolveRawPath: async (test, path) => require('../node/path.js').resolve(test, '..', path),
  readSnapshotFile: async (/** @type {string} */ path) => native.readText(path) ?? null,
  async saveSnapshotFile() {},
  async removeSnapshotFile() {},
};

/** @param {any} options What `tools/vitest.mjs` says. */
const workerState = ({ config, environment, provided }) => ({
  config,
  ctx: { pool: config.pool, projectName: config.name },
  environment: { name: environment },
  filepath: '',
  providedContext: provided,
  metaEnv,
  moduleCache: new Map(),
  moduleExecutionInfo: new Map(),
  durations: {},
  rpc: new Proxy({}, { get: () => async () => {} }),
  onCleanup() {},
});

/** @param {Record<'index' | 'runner' | 'timers' | 'base' | 'mocker' | 'spy', string>} parts @param {string} from */
async function loadVitest(parts, from) {
  const load = (/** @type {keyof parts} */ name) => importModule(parts[name], from);
  supply('vite/module-runner', { EvaluatedModules: absent('vite/module-runner.EvaluatedModules') });
  // The runner keeps the timer that it finds now to pace its progress reports, which would race with the tests.
  const { setTimeout } = /** @type {any} */ (globalThis);
  Object.assign(globalThis, { setTimeout() {} });
  const { startTests } = await load('runner').finally(() => Object.assign(globalThis, { setTimeout }));
  const vitest = await load('index');
  (await load('timers')).setSafeTimers();
  const base = await load('base');
  const { mockObject } = parts.mocker
    ? await load('mocker')
    : { mockObject: () => session.lack('automatic mocks before Vitest 2.1') };
  const { createMockInstance, spyOn } = await load('spy');
  const { Object: object, Function, RegExp, Array, Map } = /** @type {any} */ (globalThis);
  const tools = {
    globalConstructors: { Object: object, Function, RegExp, Array, Map },
    createMockInstance,
    spyOn,
  };
  /** @type {import('./vitest-mocks.js').Automock} */
  const automock = (original, callsThrough) =>
    mockObject({ ...tools, type: callsThrough ? 'autospy' : 'automock' }, original, {});
  return { vitest, startTests, automock, Base: base.TestRunner ?? base.VitestTestRunner };
}

/** @type {import('./types.js').Runner} */
async function run({ folder }, options) {
  catchErrors(session.stray);
  const { config, parts, isClient } = options;
  config.snapshotOptions = { ...config.snapshotOptions, updateSnapshot: 'none', snapshotEnvironment };
  const worker = workerState(options);
  Object.assign(metaEnv, config.env, { SSR: !isClient });
  Object.assign(process.env, { VITEST_POOL_ID: '1', VITEST_WORKER_ID: '1' });
  defineGlobals({ __vitest_worker__: worker });
  defineGlobals(config.defines ?? {});
  if (config.serializedDefines)
    native.compile(`${folder}/defines`, 'function () {', config.serializedDefines)();
  if (isClient)
    standIns.push((id) => (STYLE.test(id) ? { exports: '' } : ASSET.test(id) ? { exports: id } : undefined));

  const { vitest, startTests, automock, Base } = await loadVitest(parts, options.from);
  // Vitest's worker sets this only after its fake timers have loaded, so they leave `node:timers` alone.
  const [util, timers, timersPromises] = ['node:util', 'node:timers', 'node:timers/promises'].map(builtIn);
  defineGlobals({ __vitest_required__: { util, timers, timersPromises } });
  hooks.interopDefault = options.interopDefault;
  hooks.moreMeta = (file) => (file === worker.filepath ? { vitest } : {});
  require('./vitest-mocks.js').install(vitest.vi, config.root, automock);
  if (config.globals)
    Object.assign(globalThis, Object.fromEntries(GLOBALS.map((name) => [name, vitest[name]])));
  Object.assign(vitest.chai.config, config.chaiConfig);
  vitest.expect.setState({ environment: options.environment });
  for (const path of config.snapshotSerializers ?? [])
    vitest.expect.addSnapshotSerializer((await importFile(path)).default);
  const runner = require('./vitest-runner.js').newRunner(Base, config, worker);
  await startTests([`${config.root}/test`], runner);
  const endLastTest = runner.lastTestsEnd();
  if (endLastTest) native.noteLeftovers();
  runner.suiteErrors().forEach(session.fail);
  await session.windDown();
  if (endLastTest) await outliveEnvironment().then(endLastTest);
}

/** The worker lives on for a moment without its window, and what a test left behind may run then. */
function outliveEnvironment() {
  // Frames are the window's own, and end with it. Timers are Node's.
  loop.cancelFrames();
  if (hasWindow) for (const name of WINDOWS_OWN) Reflect.deleteProperty(globalThis, name);
  const options = { label: "the end of Vitest's worker", maxDelay: LONGEST_EXIT };
  return new Promise((done) => loop.queueTask({ source: 'timer', ...options }, () => done(null)));
}

module.exports = { run };
