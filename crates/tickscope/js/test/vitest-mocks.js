// The methods of `vi` that deal with modules. Vitest's own need its worker's module runner.
// https://vitest.dev/api/vi#mock-modules

const loop = require('native:loop');
const native = require('native:test');
const { begin, waitsFor } = require('./async-modules.js');
const { mockedModules } = require('./modules.js');
const { hooks, importActual, modules, resolve } = require('./vitest-modules.js');

/** @typedef {import('./async-modules.js').Loaded} Loaded */
/** @typedef {import('./vitest-modules.js').Target} Target */
/** @typedef {{ file: string, make: (loaded: Loaded) => Promise<unknown>, loaded?: Loaded }} Mock */
/** @typedef {(original: object, callsThrough?: boolean) => any} Automock */

/** @type {Map<string, Mock>} By id. */
const mocks = new Map();
/** @type {Set<Mock>} */
const beingMade = new Set();

/** The file in a `__mocks__` folder that stands for a module. @param {Target} target @param {string} specifier @param {string} root */
function manualMock({ id, missing }, specifier, root) {
  const isOwn = !missing && !id.startsWith('node:') && !id.includes('/node_modules/');
  const path = isOwn
    ? id.replace(/[^/]*$/, '__mocks__/$&')
    : `${root}/__mocks__/${specifier.replace(/^node:/, '')}`;
  const found = resolve(path);
  return found.missing ? undefined : found;
}

/** What a factory gave. To read anything else from it is an error. @param {any} exports @param {string} specifier */
function strictly(exports, specifier) {
  if (typeof exports !== 'object' || exports === null || Array.isArray(exports))
    throw new TypeError(`[vitest] The factory of vi.mock("${specifier}") must return an object`);
  return new Proxy(exports, {
    get(_, key) {
      if (key in exports || typeof key === 'symbol' || key === 'then' || key === '__esModule')
        return exports[key];
      throw new Error(`[vitest] No "${key}" export is defined on the "${specifier}" mock.`);
    },
  });
}

/** @type {typeof hooks.findMock} */
function findMock({ id }, waiter) {
  const mock = mocks.get(id);
  if (!mock) return undefined;
  // What a factory loads gets the module itself, or the two would wait for each other.
  if (mock.loaded) return waitsFor(mock.loaded, waiter) ? undefined : mock.loaded;
  return (mock.loaded = begin(async (loaded) => {
    beingMade.add(mock);
    loaded.exports = await mock.make(loaded).finally(() => beingMade.delete(mock));
    mockedModules.add(loaded.exports, modules.get(id)?.exports);
  }));
}

/** @param {any} vi @param {string} root @param {Automock} automock */
function install(vi, root, automock) {
  /** @param {string} specifier */
  function named(specifier) {
    const file = native.caller() ?? `${root}/package.json`;
    const target = resolve(specifier, file);
    /** @param {Loaded} [waiter] */
    const actual = (waiter) => importActual(target, file, waiter ?? hooks.runningFactory(file));
    /** @param {boolean} [callsThrough] @param {Loaded} [waiter] */
    async function usualMock(callsThrough, waiter) {
      const manual = callsThrough ? undefined : manualMock(target, specifier, root);
      return manual ? importActual(manual, file, waiter) : automock(await actual(waiter), callsThrough);
    }
    return { id: target.id, file, actual, usualMock };
  }

  /** @param {string} specifier @param {any} [factory] Or options. */
  function mock(specifier, factory) {
    const { id, file, actual, usualMock } = named(specifier);
    /** @param {Loaded} loaded */
    const make = async (loaded) =>
      typeof factory === 'function'
        ? strictly(await factory(() => actual(loaded)), specifier)
        : usualMock(factory?.spy, loaded);
    mocks.set(id, { file, make });
    return { [Symbol.dispose]: () => mocks.delete(id) };
  }

  const unmock = (/** @type {string} */ specifier) => void mocks.delete(named(specifier).id);
  hooks.findMock = findMock;
  hooks.runningFactory = (file) => [...beingMade].findLast((it) => it.file === file)?.loaded;
  Object.assign(vi, {
    mock,
    unmock,
    doMock: mock,
    doUnmock: unmock,
    importActual: (/** @type {string} */ specifier) => named(specifier).actual(),
    importMock: (/** @type {string} */ specifier) => named(specifier).usualMock(),
    mockObject: (/** @type {unknown} */ value, { spy = false } = {}) => automock({ value }, spy).value,
    resetModules: () => (modules.clear(), vi),
    async dynamicImportSettled() {
      await new Promise((done) =>
        loop.queueTask({ source: 'timer', label: 'imports settle', delay: 5 }, () => done(null)),
      );
      // The module that is calling may itself be under way.
      const others = [...modules.values()].flatMap(({ awaits }) => [...awaits]);
      await Promise.allSettled(others.map(({ done }) => done));
    },
  });
}

module.exports = { install };
