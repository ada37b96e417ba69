// Finds a project's configuration and its test files. The configuration runs, but none of the packages that it
// imports do: what comes from one is reported as ignored.

const native = require('native:test');
const { globMatcher } = require('./globs.js');
const { importFile, registry } = require('./modules.js');
const { describeError } = require('./problems.js');

const EXTENSIONS = ['ts', 'mts', 'cts', 'js', 'mjs', 'cjs', 'json'];
/** @type {WeakSet<object>} */
const inert = new WeakSet();

/** Stands for a package, and for whatever is made from it. @returns {any} */
function inertValue() {
  const value = new Proxy(function () {}, {
    apply: inertValue,
    construct: inertValue,
    get: (_, key) =>
      key === Symbol.iterator
        ? () => [].values()
        : typeof key === 'symbol' || key === 'then'
          ? undefined
          : inertValue(),
  });
  inert.add(value);
  return value;
}

/** @param {unknown} value @returns {value is Record<string, any>} */
const isTable = (value) => Object.prototype.toString.call(value) === '[object Object]';

/** @param {any} base @param {any} more @returns {any} */
function mergeConfig(base, more) {
  if (Array.isArray(base) && Array.isArray(more)) return [...base, ...more];
  if (!isTable(base) || !isTable(more)) return more ?? base;
  return {
    ...base,
    ...Object.fromEntries(Object.keys(more).map((key) => [key, mergeConfig(base[key], more[key])])),
  };
}

/** @param {string} specifier */
function standIn(specifier) {
  const { DEFAULTS } = require('./config-vitest.js');
  const itself = (/** @type {unknown} */ config) => config;
  if (/^vite(st\/config)?$/.test(specifier)) {
    const defaults = {
      configDefaults: DEFAULTS,
      defaultExclude: DEFAULTS.exclude,
      defaultInclude: DEFAULTS.include,
    };
    const coverageConfigDefaults = { exclude: [] };
    return {
      defineConfig: itself,
      defineProject: itself,
      mergeConfig,
      loadEnv: () => ({}),
      coverageConfigDefaults,
      ...defaults,
    };
  }
  const isPackage = /^[@\w]/.test(specifier) && !require('../node/built-ins.js').findBuiltIn(specifier);
  return isPackage ? inertValue() : undefined;
}

/** A copy without what came from packages, whose keys go to `ignored`. @param {any} value @param {string} key @param {string[]} ignored @returns {any} */
function withoutInert(value, key, ignored) {
  if (inert.has(value)) return void ignored.push(key);
  if (Array.isArray(value))
    return value.map((item) => withoutInert(item, key, ignored)).filter((item) => item !== undefined);
  if (!isTable(value)) return value;
  const entries = Object.entries(value).map(([name, item]) => [
    name,
    withoutInert(item, key ? `${key}.${name}` : name, ignored),
  ]);
  return Object.fromEntries(entries.filter(([, item]) => item !== undefined));
}

/** @param {string} path */
async function evaluate(path) {
  registry.findStandIn = (specifier) => {
    const exports = standIn(specifier);
    return exports && { exports };
  };
  const { default: exported } = await importFile(path);
  if (path.endsWith('package.json')) return exported.jest ?? {};
  return (
    (await (typeof exported === 'function' ? exported({ mode: 'test', command: 'serve' }) : exported)) ?? {}
  );
}

/** @param {string} folder @returns {{ framework: import('./types.js').Framework, file?: string }} */
function detect(folder) {
  const find = (/** @type {string} */ name) =>
    EXTENSIONS.map((it) => `${folder}/${name}.${it}`).find((path) => native.readText(path) !== undefined);
  const manifest = JSON.parse(native.readText(`${folder}/package.json`) ?? '{}');
  const uses = (/** @type {string} */ name) =>
    name in { ...manifest.dependencies, ...manifest.devDependencies } ||
    RegExp(`\\b${name}\\b`).test(manifest.scripts?.test ?? '');
  const [vitest, jest] = [
    find('vitest.config'),
    find('jest.config') ?? (manifest.jest && `${folder}/package.json`),
  ];
  if (vitest || (uses('vitest') && !jest))
    return { framework: 'vitest', file: vitest ?? find('vite.config') };
  return { framework: jest || uses('jest') ? 'jest' : 'node', file: jest };
}

/**
 * @param {import('./types.js').Project} project
 * @returns {Promise<object>} `Discovery` of `src/runtime/testing`.
 */
async function discover({ folder, file: named, candidates, include, setupFiles, aliases }) {
  const detected = detect(folder);
  const file = named ?? detected.file;
  const framework =
    /** @type {import('./types.js').Framework | undefined} */ (named?.match(/(vitest|jest)[^\\/]*$/)?.[1]) ??
    detected.framework;
  /** @type {string[]} */
  const ignored = [];
  const unreadable = (/** @type {unknown} */ error) => (
    ignored.push(`all of it (${describeError(error).message})`),
    {}
  );
  const config = file ? (withoutInert(await evaluate(file).catch(unreadable), '', ignored) ?? {}) : {};
  const { read } =
    framework === 'vitest'
      ? require('./config-vitest.js')
      : framework === 'jest'
        ? require('./config-jest.js')
        : require('./config-node.js');
  const { isTestFile, environment, ignored: unknown, ...setup } = read(config, folder);
  const files = candidates.filter(include.length > 0 ? globMatcher(include, folder) : isTestFile);
  if (setupFiles.length > 0) setup.setupFiles = setupFiles;
  setup.aliases.unshift(...require('./config-vitest.js').readAliases(Object.fromEntries(aliases)));
  return {
    setup,
    environment,
    files,
    file,
    ignored: [...new Set([...ignored, ...unknown])].map((key) => key || 'all of it'),
  };
}

module.exports = { discover };
