// Runs a file with the project's own `jest-circus`. This stands in for the runtime and the environment around it.
// https://jestjs.io/docs/configuration#testrunner-string

const { hasWindow } = require('../hosts/profile.js');
const { EventEmitter } = require('../node/emitter.js');
const { catchErrors, checkExitCode, process } = require('./environment.js');
const { importFile, isModule } = require('./jest-es-modules.js');
const { newHandler } = require('./jest-events.js');
const { load, shared } = require('./jest-modules.js');
const { newJest } = require('./jest-object.js');
const { builtIn, requireFile, standIns } = require('./modules.js');
const session = require('./session.js');
const { absent } = require('./stand-ins.js');

/** Jest's own packages load these in order to write files and print reports. They take long to parse. */
const NOT_NEEDED = /^(@babel\/|babel-|micromatch\/|picomatch\/|semver\/|synckit\/|@jest\/transform\/)/;

/** @param {string} path One of Jest's own files, which don't go through the registry that tests use. */
function standIn(path) {
  const name = path.split('/node_modules/').at(-1) ?? '';
  if (name.startsWith('graceful-fs/')) return { exports: builtIn('node:fs') };
  return NOT_NEEDED.test(name) ? { exports: absent(name) } : undefined;
}

/** What `jest-circus` asks of `jest-runtime`. @param {any} jest @param {object} parentProcess */
const newRuntime = (jest, parentProcess) => ({
  /** @param {string} path */
  requireInternalModule(path) {
    const exports = requireFile(path);
    return {
      ...exports,
      initialize: (/** @type {object} */ given) => exports.initialize({ ...given, parentProcess }),
    };
  },
  requireModule: (/** @type {string} */ path) => load(path),
  setGlobalsForRuntime: (/** @type {object} */ globals) => Object.assign(shared.globals, globals),
  unstable_shouldLoadAsEsm: isModule,
  unstable_importModule: importFile,
  enterTestCode() {},
  leaveTestCode() {},
  resetModules: jest.resetModules,
  clearAllMocks: jest.clearAllMocks,
  resetAllMocks: jest.resetAllMocks,
  restoreAllMocks: jest.restoreAllMocks,
});

/** @type {import('./types.js').Runner} */
async function run(_, options) {
  const { config, globalConfig, parts } = options;
  // A test's `process` is a copy, so only Jest hears of uncaught errors.
  /** @type {any} */
  const parentProcess = new EventEmitter();
  catchErrors(session.fail, parentProcess);
  process.env.JEST_WORKER_ID = '1';
  Object.assign(globalThis, config.globals);
  standIns.push(standIn);
  shared.mocker = new (requireFile(parts.mock).ModuleMocker)(globalThis);
  const jest = (shared.globals.jest = newJest(shared.mocker, options));
  const circus = requireFile(config.testRunner);
  requireFile(parts.initializer);
  for (const path of config.setupFiles) {
    const exports = isModule(path) ? await importFile(path) : load(path);
    if (typeof exports === 'function') await exports();
  }

  const testPath = (shared.testPath = await session.file());
  /** @type {unknown[]} */
  const errors = await new Promise((finish, reject) => {
    const environment = {
      global: globalThis,
      fakeTimers: jest,
      fakeTimersModern: jest,
      handleTestEvent: newHandler(finish),
    };
    (circus.default ?? circus)(
      globalConfig,
      config,
      environment,
      newRuntime(jest, parentProcess),
      testPath,
    ).catch(reject);
  });
  errors.forEach(session.fail);
  parentProcess.removeAllListeners();
  // Closing jsdom's window clears its timers.
  if (!hasWindow) await session.windDown();
  checkExitCode();
}

module.exports = { run };
