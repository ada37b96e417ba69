// Jest's registry of modules and mocks. The project's Jest finds and transforms each file.
// https://jestjs.io/docs/jest-object#mock-modules

const native = require('native:test');
const { builtIn, imported, mockedModules } = require('./modules.js');
const { lack } = require('./session.js');
const { ask } = require('./tools.js');

/**
 * @typedef {object} Target What a specifier names.
 * @property {string} id
 * @property {string} [missing] Why it can't be loaded. It can still be mocked.
 * @property {string} [manual] The file in a `__mocks__` folder that stands for it.
 * @property {boolean} [isAutomatic] That file applies without being asked for, as a package's does.
 */
/**
 * @typedef {object} Registry
 * @property {Record<string, any>} modules
 * @property {Map<string, unknown>} mocks
 * @property {Map<string, import('./async-modules.js').Loaded>} namespaces Of what has been imported, mocks too.
 */

const HEAD = 'function (module, exports, require, __dirname, __filename, jest) {';

/** @returns {Registry} */
const newRegistry = () => ({ modules: Object.create(null), mocks: new Map(), namespaces: new Map() });

let usual = newRegistry();
/** @type {Registry | undefined} */
let isolated;
/** @type {Map<string, Function>} */
const compiled = new Map();
/** @type {Map<string, boolean>} Whether `jest.mock` or `jest.unmock` was the last to name an id. */
const isMocked = new Map();
/** @type {Map<string, () => unknown>} */
const factories = new Map();
/** @type {Set<string>} The manual mocks that are loading, which get the real module. */
const loadingMocks = new Set();
/** @type {{ globals: any, mocker: any, testPath?: string }} */
const shared = { globals: {}, mocker: undefined };

/** @param {string} specifier @param {string} importer @returns {Target} */
const resolve = (specifier, importer) => ask('resolve', { specifier, importer });

/** @param {Target} target */
function pathOf({ id, missing }) {
  if (missing) throw Object.assign(new Error(missing), { code: 'MODULE_NOT_FOUND' });
  return id;
}

/** @param {string} path @param {object} [parent] @returns {any} */
function load(path, parent) {
  if (path === 'node:module')
    return Object.assign(class extends builtIn(path) {}, builtIn(path), { createRequire });
  if (path.startsWith('node:')) return builtIn(path);
  const { modules } = isolated ?? usual;
  if (path in modules) return modules[path].exports;
  const folder = path.replace(/[\\/][^\\/]*$/, '');
  /** @type {any} */
  const own = { id: path, filename: path, path: folder, exports: {}, loaded: false, children: [], paths: [] };
  modules[path] = Object.defineProperties(own, {
    parent: { value: parent ?? null },
    require: { value: requireFor(own) },
  });
  try {
    if (path.endsWith('.json')) own.exports = JSON.parse(native.readText(path) ?? '');
    else compile(path).call(own.exports, own, own.exports, own.require, folder, path, shared.globals.jest);
    own.loaded = true;
  } finally {
    if (!own.loaded) delete modules[path];
  }
  imported.set(path, own.exports);
  return own.exports;
}

/** @param {string} path */
function compile(path) {
  if (path.endsWith('.node')) lack("Node's native addons");
  const { code, map, isModule } = ask('transform', { id: path });
  if (isModule) lack('`require` of an ES module under Jest');
  const body = compiled.get(path) ?? native.compile(path, HEAD, code, map);
  compiled.set(path, body);
  return body;
}

/** @param {Target} target */
function generateMock(target) {
  const outer = [usual, isolated];
  [usual, isolated] = [newRegistry(), undefined];
  try {
    return shared.mocker.generateFromMetadata(shared.mocker.getMetadata(load(pathOf(target))));
  } finally {
    [usual, isolated] = /** @type {[Registry, Registry]} */ (outer);
  }
}

/** @param {string} path */
function loadManualMock(path) {
  loadingMocks.add(path);
  try {
    return load(path);
  } finally {
    loadingMocks.delete(path);
  }
}

/** @param {Target} target */
function requireMock(target) {
  const { id, manual } = target;
  const known = [isolated, usual].find((registry) => registry?.mocks.has(id));
  if (known) return known.mocks.get(id);
  const factory = factories.get(id);
  const mock = factory ? factory() : manual ? loadManualMock(manual) : generateMock(target);
  (isolated ?? usual).mocks.set(id, mock);
  mockedModules.add(mock, (isolated ?? usual).modules[id]?.exports);
  return mock;
}

/** @param {{ filename: string }} owner */
function requireFor(owner) {
  /** @param {string} specifier */
  function bound(specifier) {
    if (specifier === '@jest/globals') return shared.globals;
    const target = resolve(specifier, owner.filename);
    const { id, manual, isAutomatic } = target;
    if (isMocked.get(id)) return requireMock(target);
    if (manual && isAutomatic && !isMocked.has(id) && !loadingMocks.has(manual))
      return loadManualMock(manual);
    return load(pathOf(target), owner);
  }
  /** @param {string} specifier */
  const locate = (specifier) => pathOf(resolve(specifier, owner.filename)).replace(/^node:.*/, specifier);
  const main = { get: () => usual.modules[shared.testPath ?? ''] };
  const members = { resolve: locate, cache: usual.modules, extensions: Object.create(null) };
  return Object.defineProperty(Object.assign(bound, members), 'main', main);
}

/** @param {unknown} location A path, or a `file:` URL. */
function createRequire(location) {
  const path = `${location}`;
  return requireFor({
    filename: path.startsWith('file:') ? require('../node/url.js').fileURLToPath(path) : path,
  });
}

/** What the file that is calling means by `specifier`. @param {string} specifier */
const named = (specifier) => resolve(specifier, native.caller() ?? shared.testPath ?? '');

/** @param {string} specifier @param {() => unknown} [factory] @param {{ virtual?: boolean }} [options] */
function mock(specifier, factory, options) {
  const target = named(specifier);
  const id = options?.virtual || target.manual ? target.id : pathOf(target);
  isMocked.set(id, true);
  if (factory) factories.set(id, factory);
}

const unmock = (/** @type {string} */ specifier) => void isMocked.set(named(specifier).id, false);

/** The methods that give `jest` back. */
const chained = {
  mock,
  doMock: mock,
  unmock,
  dontMock: unmock,
  deepUnmock: unmock,
  setMock: (/** @type {string} */ specifier, /** @type {unknown} */ exports) =>
    mock(specifier, () => exports),
  resetModules: () => void ([usual, isolated] = [newRegistry(), undefined]),
  /** @param {() => void} work */
  isolateModules(work) {
    isolated = newRegistry();
    try {
      work();
    } finally {
      isolated = undefined;
    }
  },
  disableAutomock() {},
  autoMockOff() {},
  enableAutomock: () => lack('`jest.enableAutomock`'),
  onGenerateMock: () => lack('`jest.onGenerateMock`'),
  /** @param {string} specifier @param {() => unknown} factory */
  unstable_mockModule: (specifier, factory) => require('./jest-es-modules.js').mockModule(specifier, factory),
  unstable_unmockModule: (/** @type {string} */ specifier) =>
    require('./jest-es-modules.js').mockModule(specifier),
};

const methods = {
  /** @param {() => Promise<void>} work */
  async isolateModulesAsync(work) {
    isolated = newRegistry();
    try {
      await work();
    } finally {
      isolated = undefined;
    }
  },
  requireActual: (/** @type {string} */ specifier) => load(pathOf(named(specifier))),
  requireMock: (/** @type {string} */ specifier) => requireMock(named(specifier)),
  createMockFromModule: (/** @type {string} */ specifier) => generateMock(named(specifier)),
  genMockFromModule: (/** @type {string} */ specifier) => generateMock(named(specifier)),
};

const currentRegistry = () => isolated ?? usual;

module.exports = { chained, currentRegistry, load, methods, pathOf, requireFor, shared };
