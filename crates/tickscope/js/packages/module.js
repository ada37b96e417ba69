// https://nodejs.org/docs/latest-v20.x/api/module.html
// The members with an underscore are undocumented, but proxyquire, pirates and their kin replace them.

const { dirname, join, resolve } = require('../node/path.js');
const commonjs = require('./commonjs.js');
const loader = require('./require.js');
const { toPath } = require('../node-fs/file-errors.js');

/** @param {unknown} location A path, or a `file:` URL. */
function createRequire(location) {
  const path = String(location).startsWith('file:')
    ? require('../node/url.js').fileURLToPath(location)
    : toPath(location);
  return commonjs.createRequire(path.endsWith('/') ? `${path}index.js` : path);
}

/** @type {any} */
const Module = commonjs.Module;
const names = () => require('../node-modules/built-ins.js').names;

/** @type {(folder: string) => string[]} */
function packageFolders(folder) {
  const own = folder.endsWith('/node_modules') ? [] : [join(folder, 'node_modules')];
  return dirname(folder) === folder ? own : [...own, ...packageFolders(dirname(folder))];
}

/** @this {any} @param {string} code @param {string} filename */
function compile(code, filename) {
  Object.assign(this, { filename, path: dirname(filename) });
  // oxlint-disable-next-line no-eval
  commonjs.run(this, (0, eval)(Module.wrap(code.replace(/^#!/, '//'))));
}

/** The loader's own compiler keeps source locations, so it is used unless the program wants to see the text. */
function loadScript(/** @type {any} */ owner, /** @type {string} */ filename) {
  if (owner._compile === compile && Module.wrapper.join() === WRAPPER.join()) commonjs.fill(owner, filename);
  else owner._compile(require('../node-fs/fs.js').readFileSync(filename, 'utf8'), filename);
}

const WRAPPER = ['(function (exports, require, module, __filename, __dirname) { ', '\n});'];

Object.assign(Module, {
  Module,
  _cache: commonjs.cache,
  _extensions: { __proto__: null, '.js': loadScript, '.json': commonjs.fill },
  /** @param {string} specifier @param {any} [owner] */
  _load(specifier, owner) {
    const id = Module._resolveFilename(specifier, owner);
    return commonjs.load(names().includes(id) ? `node:${id}` : id, owner);
  },
  _nodeModulePaths: (/** @type {string} */ folder) => packageFolders(resolve(folder)),
  /** @type {(specifier: string, owner?: any, isMain?: boolean, options?: { paths?: string[] }) => string} */
  _resolveFilename: (specifier, owner, _, options) =>
    loader.locate(specifier, owner?.filename ? owner : { filename: resolve('index.js') }, options?.paths),
  createRequire,
  globalPaths: [],
  isBuiltin: (/** @type {string} */ specifier) => names().includes(specifier.replace(/^node:/, '')),
  wrap: (/** @type {string} */ code) => Module.wrapper.join(code),
  wrapper: [...WRAPPER],
});
require('../node/lazy.js').defineLazily(Module, { builtinModules: names });

Object.assign(Module.prototype, {
  _compile: compile,
  /** @this {any} @param {string} filename */
  load(filename) {
    this.filename = filename;
    const extension = Object.keys(Module._extensions).find((it) => filename.endsWith(it)) ?? '.js';
    Module._extensions[extension](this, filename);
    this.loaded = true;
  },
});
commonjs.hooks.require = (specifier, owner) => Module._load(specifier, owner, false);
commonjs.hooks.fill = (/** @type {any} */ owner, filename) => owner.load(filename);

module.exports = { Module, builtIn: () => Module };
