// https://nodejs.org/docs/latest-v20.x/api/modules.html#the-module-object
// Every CommonJS program parses this file, so finding and reading other files is left to `require.js`.

/** @type {Record<string, Module | undefined>} */
const cache = Object.create(null);
const loader = () => require('./require.js');
/** @type {Module | undefined} */
let main;
/** @type {{ standIn?: (id: string) => { exports: unknown } | undefined }} A test runner may answer for any module. */
const runner = {};
/** @type {{ require?: typeof requireFrom, fill?: typeof fill }} `node:module` sets these, so that a program's hooks run. */
const hooks = {};

class Module {
  /** @param {string} filename @param {Module} [parent] */
  constructor(filename = '', parent) {
    this.id = filename;
    this.path = filename.slice(0, filename.lastIndexOf('/')) || '/';
    /** @type {any} */
    this.exports = {};
    this.filename = filename;
    this.loaded = false;
    /** @type {Module[]} */
    this.children = [];
    Object.defineProperty(this, 'parent', { value: parent, writable: true, configurable: true });
  }

  /** @param {string} specifier */
  require(specifier) {
    return (hooks.require ?? requireFrom)(specifier, this);
  }
}

/** @type {(specifier: string, owner: Module) => unknown} */
const requireFrom = (specifier, owner) => load(loader().resolve(specifier, owner), owner);

const EXTENSIONS = { get: () => require('./module.js').Module._extensions, configurable: true };

/** @param {Module} owner */
function requireFor(owner) {
  /** @param {string} specifier */
  const bound = (specifier) => owner.require(specifier);
  /** @param {string} specifier @param {{ paths?: string[] }} [options] */
  const resolve = (specifier, options) => loader().locate(specifier, owner, options?.paths);
  return Object.defineProperty(Object.assign(bound, { resolve, main, cache }), 'extensions', EXTENSIONS);
}

/** @param {Module} owner @param {Function} body */
function run(owner, body) {
  body.call(owner.exports, owner.exports, requireFor(owner), owner, owner.filename, owner.path);
  owner.loaded = true;
}

/** @type {(owner: Module, filename: string) => void} */
function fill(owner, filename) {
  const content = loader().read(filename);
  if (typeof content === 'function') run(owner, content);
  else Object.assign(owner, content, { loaded: true });
}

/** @param {string} filename @param {Function} body */
function runMain(filename, body) {
  main = cache[filename] = new Module(filename);
  main.id = '.';
  run(main, body);
}

/** @param {string} id As `resolve` gives it. @param {Module} [parent] @returns {any} */
function load(id, parent) {
  if (id === '') return {};
  const standIn = runner.standIn?.(id);
  if (standIn) return standIn.exports;
  if (id.startsWith('node:')) return require('../node-modules/built-ins.js').loadBuiltIn(id);
  const known = cache[id];
  if (known) return known.exports;

  const child = (cache[id] = new Module(id, parent));
  try {
    (hooks.fill ?? fill)(child, id);
  } finally {
    // No `catch`: an error keeps the place where it was first thrown.
    if (child.loaded) parent?.children.push(child);
    else delete cache[id];
  }
  return child.exports;
}

/**
 * What an ES module may import from a CommonJS or built-in one.
 * Bundlers take a compiled ES module's `default` for the default export, and Node does not.
 * @param {string} id
 */
function importable(id) {
  const exports = load(id);
  const isBundled = () => !runner.standIn && require('../hosts/profile.js').unwrapsCompiledModules;
  const isCompiled = exports?.__esModule && 'default' in exports && isBundled();
  return { __proto__: null, ...exports, default: isCompiled ? exports.default : exports };
}

/** @param {string} filename */
const createRequire = (filename) => requireFor(new Module(filename));

module.exports = { Module, cache, createRequire, fill, hooks, importable, load, run, runMain, runner };
