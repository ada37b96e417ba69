// The modules that `require('node:…')` finds. Each has all of Node's names: what tickscope lacks says so when it is called.

const { codedError, unsupplied } = require('../node/errors.js');
const { names: recordedNames, surfaceOf } = require('../node/recorded.js');

/** @type {Record<string, (() => any) | undefined>} */
const SUPPLIED = {
  _http_common: () => ({
    HTTPParser: require('../node-http/parser.js').HTTPParser,
    methods: findBuiltIn('http').METHODS,
  }),
  assert: () => require('../node/assert.js'),
  'assert/strict': () => findBuiltIn('assert').strict,
  async_hooks: () => require('../node/async-hooks.js'),
  buffer: () => require('../node/buffer-module.js'),
  console: () => Reflect.get(globalThis, 'console'),
  crypto: () => require('../node-crypto/crypto.js'),
  diagnostics_channel: () => require('../node/diagnostics-channel.js'),
  dns: () => require('../node-net/dns.js'),
  'dns/promises': () => require('../node-net/dns.js').promises,
  events: () => require('../node/events.js'),
  fs: () => complete('fs/promises', require('../node-fs/fs.js').promises) && require('../node-fs/fs.js'),
  'fs/promises': () => require('../node-fs/fs.js').promises,
  http: () => withTransport(require('../node-http/http.js')),
  https: () => require('../node-http/https.js'),
  module: () => require('native:packages').moduleBuiltIn(),
  net: () => withTransport(require('../node-net/net.js')),
  os: () => require('../node/os.js'),
  path: () => require('../node/path.js'),
  'path/posix': () => require('../node/path.js'),
  'path/win32': () => require('../node/path-win32.js'),
  perf_hooks: () => require('../node/perf-hooks.js'),
  process: () => require('./process-global.js').process && require('../node/process.js').complete(),
  querystring: () => require('../node/querystring.js'),
  readline: () => require('../node/readline.js'),
  'readline/promises': () => require('../node/readline.js').promises,
  stream: () => require('../node-stream/stream.js'),
  'stream/consumers': () => require('../node-stream/consumers.js'),
  'stream/promises': () => require('../node-stream/promises.js'),
  'stream/web': () => require('../node/web-streams.js'),
  string_decoder: () => require('../node/string-decoder.js'),
  timers: () => require('../node/timers.js'),
  'timers/promises': () => require('../node/timer-promises.js'),
  tty: () => ({ isatty: () => false }),
  url: () => require('../node/url.js'),
  util: () => require('../node/util.js'),
  'util/types': () => require('../node/types.js'),
  v8: () => ({ startupSnapshot: { isBuildingSnapshot: () => false } }),
  worker_threads: () => require('../worker/threads.js'),
  zlib: () => require('./zlib.js'),
};

/** These do their work outside the process. */
const NEED_REAL_NODE = ['child_process', 'cluster', 'dgram', 'http2', 'https', 'tls'];

const names = [...new Set([...recordedNames, ...Object.keys(SUPPLIED)])].sort();

/** A program that can listen may also fetch from itself. @param {unknown} exports */
function withTransport(exports) {
  require('../web/local-servers.js').localServers.load = () => require('../node-http/transport.js');
  return exports;
}

/** @type {(owner: string, name: string) => Function} */
function absent(owner, name) {
  const hint = NEED_REAL_NODE.includes(owner) ? ' (it needs --engine real)' : '';
  const refuse = function () {
    throw unsupplied(`\`${owner}.${name}\`${hint}`);
  };
  return Object.defineProperty(refuse, 'name', { value: name });
}

/** @type {(name: string, exports: any) => any} Adds the names that Node has and `exports` lacks. */
function complete(name, exports) {
  const { functions, values, objects } = surfaceOf(name);
  const lacks = (/** @type {string} */ key) => !Object.hasOwn(exports, key);
  for (const key of functions.filter(lacks)) exports[key] = absent(name, key);
  for (const key of Object.keys(values).filter(lacks)) exports[key] = values[key];
  for (const key of Object.keys(objects).filter(lacks))
    exports[key] = Object.fromEntries(
      objects[key].map((method) => [method, absent(`${name}.${key}`, method)]),
    );
  return exports;
}

/** @type {Map<string, unknown>} */
const loaded = new Map();

/** @type {(specifier: string) => any} With or without `node:`. */
function findBuiltIn(specifier) {
  const name = specifier.replace(/^node:/, '');
  if (!loaded.has(name) && names.includes(name)) loaded.set(name, complete(name, SUPPLIED[name]?.() ?? {}));
  return loaded.get(name);
}

/** @param {string} specifier */
function loadBuiltIn(specifier) {
  const exports = findBuiltIn(specifier);
  if (exports) return exports;
  require('native:loop').notice(`tickscope doesn't supply \`${specifier}\``);
  throw codedError(Error, 'ERR_UNKNOWN_BUILTIN_MODULE', `No such built-in module: ${specifier}`);
}

module.exports = { findBuiltIn, loadBuiltIn, names };
