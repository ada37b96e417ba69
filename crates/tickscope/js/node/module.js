// https://nodejs.org/docs/latest-v20.x/api/module.html

const { Module, requireFor } = require('../packages/commonjs.js');
const { names } = require('./built-ins.js');
const { toPath } = require('./file-errors.js');

/** @param {unknown} location A path, or a `file:` URL. */
function createRequire(location) {
  const path = String(location).startsWith('file:')
    ? require('./url.js').fileURLToPath(location)
    : toPath(location);
  return requireFor(new Module(path.endsWith('/') ? `${path}index.js` : path));
}

module.exports = {
  builtinModules: names,
  createRequire,
  isBuiltin: (/** @type {string} */ specifier) => names.includes(specifier.replace(/^node:/, '')),
};
