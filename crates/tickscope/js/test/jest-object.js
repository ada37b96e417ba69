// The `jest` object: the project's `jest-mock` and `@jest/fake-timers`, and the methods that deal with modules.
// https://jestjs.io/docs/jest-object

const { isJestsOwn, loadForJest } = require('./jest-packages.js');
const { findMock, forgetMade, idForCaller, idOf, manualMock, mocks } = require('./module-mocks.js');
const { load, registry, resetModules } = require('./modules.js');
const { lack } = require('./session.js');

const TIMER_METHODS =
  `advanceTimersByTime advanceTimersByTimeAsync advanceTimersToNextFrame advanceTimersToNextTimer
  advanceTimersToNextTimerAsync clearAllTimers getRealSystemTime getTimerCount now runAllTicks runAllTimers
  runAllTimersAsync runOnlyPendingTimers runOnlyPendingTimersAsync setSystemTime`.split(/\s+/);

/** @param {any} mocker @param {import('./types.js').Setup} setup */
function moduleMethods(mocker, { folder, options }) {
  const roots = options.roots ?? [folder];
  /** @param {string} id @param {string} specifier */
  const findManual = (id, specifier) =>
    roots.map((/** @type {string} */ root) => manualMock(id, specifier, root)).find(Boolean);
  const generate = (/** @type {string} */ id) =>
    mocker.generateFromMetadata(mocker.getMetadata(load(id).exports));

  /** @param {string} id @param {string} specifier */
  function usualMock(id, specifier) {
    const manual = findManual(id, specifier);
    return manual ? load(manual).exports : generate(id);
  }

  /** @param {string} specifier @param {() => unknown} [factory] */
  function mock(specifier, factory) {
    const id = idForCaller(specifier);
    mocks.set(id, { make: factory ? () => factory() : () => usualMock(id, specifier) });
  }

  registry.findStandIn = (specifier, importer, verb) => {
    if (isJestsOwn(importer)) return loadForJest(specifier, importer);
    // A package's mock beside `node_modules` applies without being asked for.
    if (/^[@\w]/.test(specifier)) {
      const id = idOf(specifier, importer.filename ?? '');
      if (!mocks.has(id) && id.includes('node_modules')) {
        const manual = findManual(id, specifier);
        mocks.set(id, manual ? { make: () => load(manual).exports } : null);
      }
    }
    return findMock(specifier, importer, verb);
  };

  /** @template T @param {() => T} work @param {(result: T, restore: () => void) => unknown} finish */
  function isolate(work, finish) {
    const outer = registry.modules;
    registry.modules = Object.create(null);
    const restore = () => void (registry.modules = outer);
    try {
      return finish(work(), restore);
    } catch (error) {
      restore();
      throw error;
    }
  }

  const unmock = (/** @type {string} */ specifier) => void mocks.set(idForCaller(specifier), null);
  return {
    chained: {
      mock,
      doMock: mock,
      unmock,
      dontMock: unmock,
      deepUnmock: unmock,
      setMock: (/** @type {string} */ specifier, /** @type {unknown} */ exports) =>
        mock(specifier, () => exports),
      resetModules: () => (resetModules(true), forgetMade()),
      isolateModules: (/** @type {() => void} */ work) => isolate(work, (_, restore) => restore()),
      disableAutomock() {},
      enableAutomock: () => lack('`jest.enableAutomock`'),
      unstable_mockModule: () => lack('`jest.unstable_mockModule`'),
    },
    isolateModulesAsync: (/** @type {() => Promise<void>} */ work) =>
      isolate(work, (ending, restore) => ending.finally(restore)),
    requireActual: (/** @type {string} */ specifier) => load(idForCaller(specifier)).exports,
    createMockFromModule: (/** @type {string} */ specifier) => generate(idForCaller(specifier)),
    /** @param {string} specifier */
    requireMock(specifier) {
      const id = idForCaller(specifier);
      return findMock(id, { filename: id, exports: {} }, 'require')?.exports ?? usualMock(id, specifier);
    },
  };
}

/** @param {(name: string) => any} loadPackage @param {import('./types.js').Setup} setup @param {{ timeout: number }} settings */
function newJest(loadPackage, setup, settings) {
  const mocker = new (loadPackage('jest-mock').ModuleMocker)(globalThis);
  /** @type {any} */
  let fakeTimers;
  const config = { rootDir: setup.folder, testMatch: [], fakeTimers: setup.options.fakeTimers };
  const timers = () =>
    (fakeTimers ??= new (loadPackage('@jest/fake-timers').ModernFakeTimers)({ global: globalThis, config }));
  const { chained, ...modules } = moduleMethods(mocker, setup);

  /** @type {Record<string, Function>} */
  const returningJest = {
    ...chained,
    clearAllMocks: () => mocker.clearAllMocks(),
    resetAllMocks: () => mocker.resetAllMocks(),
    restoreAllMocks: () => mocker.restoreAllMocks(),
    setTimeout: (/** @type {number} */ timeout) => (settings.timeout = timeout),
    retryTimes() {},
    useRealTimers: () => fakeTimers?.useRealTimers(),
    /** @param {any} [how] */
    useFakeTimers(how) {
      if (how === 'legacy' || (how?.legacyFakeTimers ?? config.fakeTimers?.legacyFakeTimers))
        lack("Jest's legacy fake timers");
      timers().useFakeTimers(typeof how === 'object' ? how : undefined);
    },
  };
  /** @type {Record<string, any>} */
  const jest = {
    ...modules,
    mocked: (/** @type {unknown} */ it) => it,
    getSeed: () => 0,
    isEnvironmentTornDown: () => false,
  };
  for (const name of ['fn', 'spyOn', 'replaceProperty', 'isMockFunction'])
    jest[name] = mocker[name]?.bind(mocker);
  for (const name of TIMER_METHODS)
    jest[name] = (/** @type {unknown[]} */ ...args) => timers()[name](...args);
  for (const [name, method] of Object.entries(returningJest))
    jest[name] = (/** @type {unknown[]} */ ...args) => (method(...args), jest);
  return jest;
}

module.exports = { newJest };
