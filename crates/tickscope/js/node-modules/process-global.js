// `process` as the program has it. Built-in modules use `node/process.js`, which knows nothing of them.

const { process } = require('../node/process.js');

process.getBuiltinModule = (/** @type {string} */ name) => require('./built-ins.js').findBuiltIn(name);
/** @type {unknown} */
let stdin;
Object.defineProperty(process, 'stdin', {
  get: () => (stdin ??= require('./standard-input.js').inputStream()),
  set(stream) {
    stdin = stream;
  },
  configurable: true,
});

module.exports = { process };
