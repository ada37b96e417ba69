// Mocking libraries replace the undocumented parts of Node's loader.
// in: node20
const Module = require('node:module');

const { _load: load } = Module;
Module._load = (specifier, ...rest) => (specifier === 'database' ? 'a mock' : load(specifier, ...rest));
console.log(require('database'), require('path') === require('node:path'));

const usual = require.extensions['.js'];
require.extensions['.js'] = (owner, filename) => {
  owner._compile = (code) => Module.prototype._compile.call(owner, code.replace('as written', 'rewritten'), filename);
  usual(owner, filename);
};
console.log(require('./lib/hooked.cjs'), Module._resolveFilename('./lib/hooked.cjs', module) in Module._cache);

const made = new Module('made.js', module);
made._compile('module.exports = typeof require + __filename', 'made.js');
console.log(made.exports, module instanceof Module, Module._nodeModulePaths('/a/node_modules/b').join());
