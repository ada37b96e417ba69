// `process` as the global has it. Built-in modules use `process.js`, which knows nothing of them.

const { process } = require('./process.js');

process.getBuiltinModule = (/** @type {string} */ name) => require('./built-ins.js').findBuiltIn(name);

module.exports = { process };
