// The modules that `require('node:…')` finds. One that isn't here is absent, not imitated.

const loop = require('native:loop');

/** @type {Record<string, () => unknown>} */
const BUILT_INS = {
  assert: () => require('./assert.js'),
  'assert/strict': () => /** @type {any} */ (require('./assert.js')).strict,
  async_hooks: () => require('./async-hooks.js'),
  buffer: () => ({
    ...require('./buffer.js'),
    ...require('../web/base64.js'),
    Blob: require('../web/blob.js').Blob,
  }),
  console: () => Reflect.get(globalThis, 'console'),
  crypto: () => require('./crypto.js'),
  events: () => require('./events.js'),
  fs: () => require('./fs.js'),
  'fs/promises': () => require('./fs.js').promises,
  module: () => require('./module.js').describe(Object.keys(BUILT_INS)),
  os: () => require('./os.js'),
  path: () => require('./path.js'),
  'path/posix': () => require('./path.js'),
  perf_hooks: () => ({ performance: require('../web/performance.js').performance }),
  process: () => Object.assign(require('./process.js').complete(), { getBuiltinModule: findBuiltIn }),
  readline: () => require('./readline.js'),
  'readline/promises': () => require('./readline.js').promises,
  stream: () => require('../node-stream/stream.js'),
  'stream/consumers': () => require('../node-stream/consumers.js'),
  'stream/promises': () => require('../node-stream/promises.js'),
  'stream/web': () => require('./web-streams.js'),
  string_decoder: () => require('./string-decoder.js'),
  timers: () => require('./timers.js'),
  'timers/promises': () => require('./timer-promises.js'),
  tty: () => ({ isatty: () => false }),
  url: () => require('./url.js'),
  util: () => require('./util.js'),
  'util/types': () => require('./types.js'),
  worker_threads: () => require('../worker/threads.js'),
};

/** @type {Map<string, unknown>} */
const loaded = new Map();

/** @param {string} specifier With or without `node:`. */
function findBuiltIn(specifier) {
  const name = specifier.replace(/^node:/, '');
  if (!loaded.has(name) && Object.hasOwn(BUILT_INS, name)) loaded.set(name, BUILT_INS[name]());
  return loaded.get(name);
}

/** @param {string} specifier */
function loadBuiltIn(specifier) {
  const exports = findBuiltIn(specifier);
  if (exports) return exports;
  loop.notice(`tickscope doesn't supply \`${specifier}\`; it has ${Object.keys(BUILT_INS).join(', ')}`);
  throw require('./errors.js').codedError(
    Error,
    'ERR_UNKNOWN_BUILTIN_MODULE',
    `No such built-in module: ${specifier}`,
  );
}

module.exports = { findBuiltIn, loadBuiltIn, names: Object.keys(BUILT_INS) };
