// What no tool transforms, such as a package or a `node:test` file, goes through the same loader as any program.
// This adds to that loader what a test needs.

const native = require('native:test');
const { loadBuiltIn } = require('../node-modules/built-ins.js');
const commonjs = require('../packages/commonjs.js');
const { doubt } = require('./session.js');

/** @type {Map<string, unknown>} By id. */
const supplied = new Map();
/** @type {((id: string) => { exports: unknown } | undefined)[]} */
const standIns = [];
/** @type {Map<string, unknown>} The exports of the files that Jest's registry has loaded, by path. */
const imported = new Map();
let wantsHttpIntercepted = false;

/** What stands for each mocked module, with the module's own exports if it has loaded. A search replaces `add`. */
const mockedModules = {
  /** @type {Map<unknown, unknown>} */
  known: new Map(),
  /** @type {(mock: unknown, original: unknown) => void} */
  add: (mock, original) => void mockedModules.known.set(mock, original),
};

/** One of Node's modules. @param {string} id @returns {any} */
function builtIn(id) {
  if (!supplied.has(id)) {
    supplied.set(id, loadBuiltIn(id));
    if (id === 'node:http') doubtRequests(supplied.get(id));
  }
  return supplied.get(id);
}

/** @param {[name: string, path: string][]} aliases */
function install(aliases) {
  for (const [name, path] of aliases) native.alias(name, path);
  // MSW 3 intercepts in Node's sockets. Its builds for browsers need only `fetch` and XHR.
  for (const name of ['fetch', 'XMLHttpRequest'])
    native.alias(`@mswjs/interceptors/${name}`, `@mswjs/interceptors/${name}/web`);
  supply('@mswjs/interceptors/ClientRequest', { ClientRequestInterceptor });
  // It is deprecated, and libraries that look for it do without.
  delete builtIn('node:process').binding;
  commonjs.runner.standIn = (id) => {
    if (id.startsWith('node:')) return { exports: builtIn(id) };
    if (supplied.has(id)) return { exports: supplied.get(id) };
    return standIns
      .values()
      .map((find) => find(id))
      .find(Boolean);
  };
}

/** @param {any} http */
function doubtRequests(http) {
  for (const name of ['request', 'get']) {
    const send = http[name];
    http[name] = function (/** @type {unknown[]} */ ...args) {
      if (wantsHttpIntercepted) doubt("tickscope doesn't supply MSW for `node:http`");
      return send(...args);
    };
  }
}

/** MSW's own needs Node's internals. So a test that fails after a request through `node:http` is unsupported. */
class ClientRequestInterceptor {
  predicate = () => false;
  apply() {
    wantsHttpIntercepted = true;
  }
  dispose() {}
  on() {}
  once() {}
  off() {}
  removeListener() {}
  removeAllListeners() {}
}

/** @param {string} specifier @param {unknown} exports */
function supply(specifier, exports) {
  if (!specifier.startsWith('node:')) native.supply(specifier);
  supplied.set(specifier.startsWith('node:') ? specifier : `supplied:${specifier}`, exports);
}

/** @param {string} specifier @param {string} importer @returns {Promise<any>} */
async function importModule(specifier, importer) {
  const { evaluated, namespace } = native.importModule(specifier, importer);
  await evaluated;
  return namespace;
}

/** @param {string} path @returns {any} */
const requireFile = (path) => commonjs.createRequire(path)(path);

/** By `require` if that can load it, as Mocha and Node's `--require` do. @param {string} path */
async function loadFile(path) {
  try {
    return requireFile(path);
  } catch (error) {
    if (Object(error).code !== 'ERR_REQUIRE_ASYNC_MODULE') throw error;
    return importModule(require('../node/url.js').pathToFileURL(path).href, path);
  }
}

/** The exports of each file of a package that has loaded. @param {string} name @returns {any[]} */
function loadedPackages(name) {
  const required = Object.entries(commonjs.cache).map(([path, loaded]) => [path, loaded?.exports]);
  const files = [...imported, ...required].filter(([path]) => path.includes(`/node_modules/${name}/`));
  return [...files.map(([, exports]) => exports), ...native.namespacesUnder(`/node_modules/${name}/`)];
}

module.exports = {
  builtIn,
  importModule,
  imported,
  install,
  loadFile,
  loadedPackages,
  mockedModules,
  requireFile,
  standIns,
  supply,
};
