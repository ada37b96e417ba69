// https://nodejs.org/docs/latest-v20.x/api/modules.html#requireid

const native = require('native:packages');
const { Module, cache, run } = require('./commonjs.js');

/** @typedef {InstanceType<typeof Module>} Owner */

/** @param {string} specifier @param {{ filename: string }} owner */
function resolve(specifier, owner) {
  if (typeof specifier !== 'string') require('../node/errors.js').checkType(specifier, 'string', 'id');
  return native.resolve(specifier, owner.filename);
}

/**
 * `require.resolve`.
 * @param {string} specifier @param {Owner} owner
 * @param {string[]} [folders] Where to look, in place of the owner's folder.
 * @returns {string}
 */
function locate(specifier, owner, folders = []) {
  const from =
    folders.length > 0 ? { filename: require('../node/path.js').resolve(folders[0], 'index.js') } : owner;
  try {
    const id = resolve(specifier, from);
    return id.startsWith('node:') ? specifier : id;
  } catch (error) {
    if (folders.length > 1) return locate(specifier, owner, folders.slice(1));
    throw error;
  }
}

/** @param {object} namespace Compiled code looks for `__esModule` before it takes `default`. */
const fromNamespace = (namespace) =>
  'default' in namespace ? { __proto__: null, ...namespace, __esModule: true } : namespace;

/** @param {string} id As `resolve` gives it. @param {Owner} [parent] */
function load(id, parent) {
  if (id === '') return {};
  if (id.startsWith('node:')) return require('../node/built-ins.js').loadBuiltIn(id);
  const known = cache[id];
  if (known) return known.exports;

  const content = native.load(id);
  const child = (cache[id] = new Module(id, parent));
  try {
    if (typeof content === 'string') Object.assign(child, { exports: JSON.parse(content), loaded: true });
    else if (typeof content === 'object')
      Object.assign(child, { exports: fromNamespace(content), loaded: true });
    else run(child, content);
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
  const isCompiled =
    exports?.__esModule && 'default' in exports && require('../hosts/profile.js').unwrapsCompiledModules;
  return { __proto__: null, ...exports, default: isCompiled ? exports.default : exports };
}

module.exports = { importable, load, locate, resolve };
