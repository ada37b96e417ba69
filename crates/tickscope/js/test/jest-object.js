// The `jest` object: the project's `jest-mock` and `@jest/fake-timers`, and the methods that deal with modules.
// https://jestjs.io/docs/jest-object

const { chained, methods } = require('./jest-modules.js');
const { requireFile } = require('./modules.js');
const { lack } = require('./session.js');

const TIMER_METHODS =
  `advanceTimersByTime advanceTimersByTimeAsync advanceTimersToNextFrame advanceTimersToNextTimer
  advanceTimersToNextTimerAsync clearAllTimers getRealSystemTime getTimerCount now runAllTicks runAllTimers
  runAllTimersAsync runOnlyPendingTimers runOnlyPendingTimersAsync setSystemTime`.split(/\s+/);

/** Tells `jest-circus` of a setting. @param {string} name @param {unknown} value */
const tellCircus = (name, value) => Reflect.set(globalThis, Symbol.for(name), value);

/** @param {any} mocker @param {any} options What `tools/jest.mjs` says. */
function newJest(mocker, { config, globalConfig, parts }) {
  /** @type {any} */
  let fakeTimers;
  const timers = () =>
    (fakeTimers ??= new (requireFile(parts.timers).ModernFakeTimers)({ global: globalThis, config }));

  /** @type {Record<string, Function>} */
  const returningJest = {
    ...chained,
    clearAllMocks: () => mocker.clearAllMocks(),
    resetAllMocks: () => mocker.resetAllMocks(),
    restoreAllMocks: () => mocker.restoreAllMocks(),
    setTimeout: (/** @type {number} */ timeout) => tellCircus('TEST_TIMEOUT_SYMBOL', timeout),
    /** @param {number} count @param {{ retryImmediately?: boolean, waitBeforeRetry?: number }} [how] */
    retryTimes(count, how) {
      tellCircus('RETRY_TIMES', count);
      tellCircus('RETRY_IMMEDIATELY', how?.retryImmediately);
      tellCircus('WAIT_BEFORE_RETRY', how?.waitBeforeRetry);
    },
    useRealTimers: () => fakeTimers?.useRealTimers(),
    /** @param {any} [how] */
    useFakeTimers(how) {
      if (how?.legacyFakeTimers ?? config.fakeTimers?.legacyFakeTimers) lack("Jest's legacy fake timers");
      timers().useFakeTimers(typeof how === 'object' ? how : undefined);
    },
  };
  /** @type {Record<string, any>} */
  const jest = {
    ...methods,
    mocked: (/** @type {unknown} */ it) => it,
    getSeed: () => globalConfig.seed,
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
