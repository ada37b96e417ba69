// Runs the functions that Vite makes of a project's modules, as Vitest's module runner does.
// https://vite.dev/guide/api-environment-runtimes#moduleevaluator

const native = require('native:test');
const { pathToFileURL } = require('../node/url.js');
const { createRequire } = require('../packages/commonjs.js');
const { begin, defineExport, exportAll, exportsOf, importArrives } = require('./async-modules.js');
const { process } = require('./environment.js');
const { importModule } = require('./modules.js');
const { ask } = require('./tools.js');

/**
 * @typedef {object} Target What a specifier names.
 * @property {string} id
 * @property {string} [external] How Node imports it, if Vite leaves it to Node.
 * @property {string} [missing] Why it can't be loaded. It can still be mocked.
 */
/** @typedef {import('./async-modules.js').Loaded} Loaded */

/** In the inner block, a module may declare its own `__dirname`. */
const HEAD = `async function (__vite_ssr_exports__, __vite_ssr_import_meta__, __vite_ssr_import__,
  __vite_ssr_dynamic_import__, __vite_ssr_exportAll__, __vite_ssr_exportName__, __filename, __dirname, module, exports,
  require) { 'use strict'; {`.replace(/\s+/g, ' ');
const FLAGS = new Set(['DEV', 'PROD', 'SSR']);

/** @type {Map<string, Loaded>} */
const modules = new Map();
/** @type {Map<string, Function>} */
const compiled = new Map();
const hooks = {
  /** @type {(target: Target, waiter: Loaded) => Loaded | undefined} */
  findMock: () => undefined,
  /** @type {(file: string) => Loaded | undefined} A mock's factory may be what imports from a file. */
  runningFactory: () => undefined,
  /** @type {(file: string) => object} */
  moreMeta: () => ({}),
  interopDefault: true,
};

/** `import.meta.env`, which is `process.env` but for Vite's three flags. */
const metaEnv = new Proxy(process.env, {
  get: (env, key) => (FLAGS.has(/** @type {string} */ (key)) ? !!env[key] : env[key]),
  set: (env, key, value) =>
    Reflect.set(env, key, FLAGS.has(/** @type {string} */ (key)) ? (value ? '1' : '') : `${value}`),
});

const VITE_CLIENT = {
  injectQuery: (/** @type {string} */ id) => id,
  createHotContext: () => new Proxy({}, { get: (_, key) => (key === 'data' ? {} : () => {}) }),
  removeStyle() {},
  /** @param {string} id @param {string} css */
  updateStyle(id, css) {
    const { document } = /** @type {any} */ (globalThis);
    const style = document?.head.appendChild(document.createElement('style'));
    style?.setAttribute('data-vite-dev-id', id);
    style?.append(css);
  },
};

/** @param {string} specifier @param {string} [importer] @returns {Target} */
const resolve = (specifier, importer) => ask('resolve', { specifier, importer });

/** The module itself, and not its mock. @param {Target} target @param {string} importer @param {Loaded} [waiter] */
async function importActual({ id, external, missing }, importer, waiter) {
  if (missing) throw Object.assign(new Error(missing), { code: 'ERR_MODULE_NOT_FOUND' });
  if (id === '/@vite/client') return VITE_CLIENT;
  const loaded =
    modules.get(id) ??
    begin(async (own) => {
      if (external) own.exports = withInterop(await importModule(external, importer), external);
      else await evaluate(id, own);
    });
  modules.set(id, loaded);
  return exportsOf(loaded, waiter);
}

/** https://vitest.dev/config/deps#deps-interopdefault @param {any} namespace @param {string} url */
function withInterop(namespace, url) {
  if (!hooks.interopDefault || url.endsWith('.mjs') || !('default' in namespace)) return namespace;
  const isCompiled = '__esModule' in Object(namespace.default);
  const named = isCompiled ? namespace.default : namespace;
  const main = 'default' in named ? named.default : named;
  return new Proxy(named, {
    get: (_, key) => (key === 'default' ? main : (named[key] ?? main?.[key])),
    has: (_, key) => key === 'default' || key in named || key in Object(main),
  });
}

/** @param {string} id @param {Loaded} loaded */
async function evaluate(id, loaded) {
  const { code, map, file } = ask('transform', { id });
  const body = compiled.get(id) ?? native.compile(file, HEAD, code, map);
  compiled.set(id, body);
  const dirname = file.replace(/\/[^/]*$/, '');
  const meta = {
    url: pathToFileURL(file).href,
    filename: file,
    dirname,
    env: metaEnv,
    resolve: (/** @type {string} */ specifier) => pathToFileURL(resolve(specifier, id).id).href,
    ...hooks.moreMeta(file),
  };
  /** @param {string} specifier @param {Loaded} waiter */
  async function importNow(specifier, waiter) {
    const target = resolve(specifier, id);
    const mock = hooks.findMock(target, waiter);
    return mock ? exportsOf(mock, waiter) : importActual(target, file, waiter);
  }
  /** @param {unknown} specifier */
  async function importLater(specifier) {
    const waiter = hooks.runningFactory(file) ?? loaded;
    await importArrives();
    return importNow(`${specifier}`, waiter);
  }
  const { exports } = loaded;
  const commonjs = { exports: {} };
  const untouched = commonjs.exports;
  await body(
    exports,
    meta,
    (/** @type {string} */ specifier) => importNow(specifier, loaded),
    importLater,
    exportAll.bind(null, exports),
    defineExport.bind(null, exports),
    file,
    dirname,
    commonjs,
    untouched,
    createRequire(file),
  );
  if (commonjs.exports === untouched && Reflect.ownKeys(untouched).length === 0) return;
  exportAll(exports, commonjs.exports);
  exports.default ??=
    (commonjs.exports === untouched && Reflect.get(untouched, 'default')) || commonjs.exports;
}

/** @param {string} path */
const importFile = (path) => importActual(resolve(path), path);

module.exports = { hooks, importActual, importFile, metaEnv, modules, resolve };
