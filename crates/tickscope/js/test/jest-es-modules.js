// Jest's ES modules, which `tools/async-module.mjs` has made into async functions.
// https://jestjs.io/docs/ecmascript-modules

const native = require('native:test');
const { fileURLToPath, pathToFileURL } = require('../node/url.js');
const { begin, defineExport, exportAll, exportsOf, importArrives } = require('./async-modules.js');
const { currentRegistry, load, pathOf, requireFor, shared } = require('./jest-modules.js');
const { imported, mockedModules } = require('./modules.js');
const { ask } = require('./tools.js');

/** @typedef {import('./async-modules.js').Loaded} Loaded */

const HEAD = 'async function (__tickscope_module__) {';

/** @type {Map<string, () => unknown>} */
const factories = new Map();
/** @type {Map<string, Function>} */
const compiled = new Map();

/** @type {(specifier: string, importer: string) => import('./jest-modules.js').Target} */
const resolve = (specifier, importer) =>
  ask('resolve', {
    specifier: specifier.startsWith('file:') ? fileURLToPath(specifier) : specifier,
    importer,
    verb: 'import',
  });

/** @param {string} id */
const isModule = (id) => !/^node:|\.(json|node)$/.test(id) && Boolean(ask('transform', { id }).isModule);

/** @type {(key: string, work: (loaded: Loaded) => Promise<unknown>, waiter?: Loaded) => Promise<unknown>} */
function once(key, work, waiter) {
  const { namespaces } = currentRegistry();
  const loaded = namespaces.get(key) ?? begin(work);
  namespaces.set(key, loaded);
  return exportsOf(loaded, waiter);
}

/** @type {(specifier: string, importer: string, waiter?: Loaded) => Promise<unknown>} */
async function importFrom(specifier, importer, waiter) {
  if (specifier === '@jest/globals') return shared.globals;
  const target = resolve(specifier, importer);
  const factory = factories.get(target.id);
  if (factory) {
    const make = async (/** @type {Loaded} */ { exports }) =>
      mockedModules.add(Object.assign(exports, await factory()), imported.get(target.id));
    return once(`mock of ${target.id}`, make, waiter);
  }
  const path = pathOf(target);
  if (isModule(path)) return once(path, (loaded) => evaluate(path, loaded), waiter);
  const exports = path.startsWith('node:') ? load(path) : requireFor({ filename: importer })(path);
  return once(path, async (loaded) => Object.assign(loaded.exports, Object(exports), { default: exports }));
}

/** @type {(path: string, loaded: Loaded) => Promise<void>} */
async function evaluate(path, loaded) {
  const { code, map } = ask('transform', { id: path });
  const body = compiled.get(path) ?? native.compile(path, HEAD, code, map);
  compiled.set(path, body);
  await body({
    export: defineExport.bind(null, loaded.exports),
    exportAll: exportAll.bind(null, loaded.exports),
    import: (/** @type {string} */ specifier) => importFrom(specifier, path, loaded),
    importLater: (/** @type {unknown} */ specifier) =>
      importArrives().then(() => importFrom(`${specifier}`, path, loaded)),
    meta: {
      url: pathToFileURL(path).href,
      filename: path,
      dirname: require('../node/path.js').dirname(path),
      jest: shared.globals.jest,
      resolve: (/** @type {string} */ specifier) => pathToFileURL(resolve(specifier, path).id).href,
    },
  });
  imported.set(path, loaded.exports);
}

/** @type {(specifier: string, factory?: () => unknown) => void} With no factory, it is the module itself again. */
function mockModule(specifier, factory) {
  const { id } = resolve(specifier, native.caller() ?? shared.testPath ?? '');
  if (factory) factories.set(id, factory);
  else factories.delete(id);
}

module.exports = { importFile: (/** @type {string} */ path) => importFrom(path, path), isModule, mockModule };
