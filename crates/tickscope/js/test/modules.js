// The modules of a test file. As in Vitest and Jest, ES modules run as functions and not as the engine's modules,
// so that they can be mocked, spied on, and loaded afresh.

const native = require('native:test');
const { Linker } = require('./linker.js');
const { asNamespace, newNamespace } = require('./namespaces.js');
const { loadUnlessScript } = require('./other-modules.js');
const { importVerb, isInPackage, resolve, supplied } = require('./resolve.js');

/**
 * @typedef {object} Loaded
 * @property {any} exports
 * @property {string} [id]
 * @property {string} [filename]
 * @property {Loaded} [parent] The module that first asked for it.
 * @property {Promise<void>} [pending] Set while it waits for a top-level `await` or a mock's factory.
 */

const registry = {
  /** @type {Record<string, Loaded>} */
  modules: Object.create(null),
  /** @type {(specifier: string, importer: Loaded, verb: 'import' | 'require') => Loaded | undefined} */
  findStandIn: () => undefined,
};
/** @type {Map<string, ReturnType<typeof native.compile>>} */
const compiled = new Map();

/** @param {string} specifier @param {Loaded} importer @param {'import' | 'require'} verb */
function request(specifier, importer, verb = importVerb()) {
  const standIn = registry.findStandIn(specifier, importer, verb);
  return standIn ?? load(resolve(specifier, importer.filename ?? '', verb), importer);
}

/** The module itself, and not its mock. @param {string} id @param {Loaded} [parent] @returns {Loaded} */
function load(id, parent) {
  const supply = supplied.get(id);
  if (supply) return { exports: supply(parent?.filename ?? '') };
  if (id in registry.modules) return registry.modules[id];
  const exports = loadUnlessScript(id);
  const { modules } = registry;
  const loaded = (modules[id] = { id, filename: id, parent, exports: exports ?? {} });
  if (exports !== undefined) return loaded;
  let hasRun = false;
  try {
    evaluate(loaded);
    hasRun = true;
  } finally {
    if (!hasRun) delete modules[id];
  }
  return loaded;
}

/** @param {Loaded & { filename: string }} loaded */
function evaluate(loaded) {
  const { filename } = loaded;
  const { body, form } = compiled.get(filename) ?? native.compile(filename);
  compiled.set(filename, { body, form });
  if (form === 'module') loaded.exports = newNamespace();
  const folder = filename.replace(/[\\/][^\\/]*$/, '');
  const steps = body.call(loaded.exports, loaded.exports, requireFor(loaded), loaded, filename, folder);
  if (form === 'plain') return;
  const linker = new Linker(loaded, folder, (specifier) => namespaceWhenDone(request(specifier, loaded)));
  const generator = steps.call(form === 'script' ? loaded.exports : undefined, linker);
  loaded.pending = proceed(loaded, generator, generator.next())?.then(() => (loaded.pending = undefined));
}

/**
 * Hands a module its imports one by one, without waiting unless one of them has to.
 * @param {Loaded} loaded @param {any} generator @param {any} step
 * @returns {Promise<void> | undefined}
 */
function proceed(loaded, generator, step) {
  while (!step.done) {
    if (step.then) return step.then((/** @type {unknown} */ next) => proceed(loaded, generator, next));
    const imported = request(step.value, loaded);
    if (imported.pending && !descendsFrom(loaded, imported))
      return imported.pending.then(() => proceed(loaded, generator, generator.next(imported.exports)));
    step = generator.next(imported.exports);
  }
  return undefined;
}

/** @param {Loaded | undefined} loaded @param {Loaded} ancestor @returns {boolean} */
const descendsFrom = (loaded, ancestor) =>
  !!loaded && (loaded === ancestor || descendsFrom(loaded.parent, ancestor));

/** @param {Loaded & { filename: string }} owner */
function requireFor(owner) {
  const bound = (/** @type {string} */ specifier) => request(specifier, owner, 'require').exports;
  const locate = (/** @type {string} */ specifier) => resolve(specifier, owner.filename, 'require');
  return Object.assign(bound, { resolve: locate, cache: registry.modules });
}

/** @param {Loaded} loaded @returns {Promise<any>} What `import()` gives. */
async function namespaceWhenDone(loaded) {
  if (loaded.pending) await loaded.pending;
  return asNamespace(loaded.exports);
}

/** @param {string} path */
const importFile = (path) => namespaceWhenDone(load(path));

/** Makes the next import of each of the project's files run it again. @param {boolean} packagesToo */
function resetModules(packagesToo) {
  const isKept = (/** @type {string} */ id) => id.startsWith('node:') || (!packagesToo && isInPackage(id));
  for (const id of Object.keys(registry.modules)) if (!isKept(id)) delete registry.modules[id];
}

/** @param {unknown} location */
function createRequire(location) {
  const path = `${location}`;
  const filename = path.startsWith('file:') ? require('../node/url.js').fileURLToPath(path) : path;
  return requireFor({ filename, exports: {} });
}
supplied.set('node:module', () => ({
  .../** @type {object} */ (loadUnlessScript('node:module')),
  createRequire,
}));

module.exports = {
  descendsFrom,
  importFile,
  load,
  namespaceWhenDone,
  registry,
  request,
  requireFor,
  resetModules,
};
