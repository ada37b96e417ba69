// https://nodejs.org/docs/latest-v20.x/api/module.html

const native = require('native:packages');
const { toPath } = require('../node-fs/file-errors.js');

/** @param {unknown} location A path, or a `file:` URL. */
function createRequire(location) {
  const path = String(location).startsWith('file:')
    ? require('../node/url.js').fileURLToPath(location)
    : toPath(location);
  return native.createRequire(path.endsWith('/') ? `${path}index.js` : path);
}

/** @param {string[]} names Those of the built-in modules. */
const describe = (names) => ({
  builtinModules: names,
  createRequire,
  isBuiltin: (/** @type {string} */ specifier) => names.includes(specifier.replace(/^node:/, '')),
});

module.exports = { describe };
