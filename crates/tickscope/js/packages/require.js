// https://nodejs.org/docs/latest-v20.x/api/modules.html#requireid

const native = require('native:packages');

/** @typedef {{ filename: string }} Owner */

/** @param {string} specifier @param {Owner} owner */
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
    return id.startsWith('node:') && id.endsWith(specifier) ? specifier : id;
  } catch (error) {
    if (folders.length > 1) return locate(specifier, owner, folders.slice(1));
    throw error;
  }
}

/**
 * What `require` gives for an ES module. Compiled code looks for `__esModule` before it takes `default`.
 * @param {Record<string, unknown>} namespace
 */
function fromNamespace(namespace) {
  if ('module.exports' in namespace) return namespace['module.exports'];
  if (!('default' in namespace)) return namespace;
  const facade = Object.assign(Object.create(null), { __esModule: true });
  for (const name of Object.keys(namespace))
    Object.defineProperty(facade, name, { get: () => namespace[name], enumerable: true });
  return facade;
}

/**
 * A file's exports, or the function that makes them.
 * @type {(id: string) => { exports: unknown } | Function}
 */
function read(id) {
  const content = native.load(id);
  if (typeof content === 'function') return content;
  return { exports: typeof content === 'string' ? JSON.parse(content) : fromNamespace(content) };
}

module.exports = { locate, read, resolve };
