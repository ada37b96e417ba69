// The methods of `vi` that deal with modules. Vitest's own need its server.
// https://vitest.dev/api/vi#mock-modules

const loop = require('native:loop');
const { namespaces } = require('./namespaces.js');
const { findMock, idForCaller, manualMock, mocks } = require('./module-mocks.js');
const { load, namespaceWhenDone, registry, resetModules } = require('./modules.js');
const { isInPackage } = require('./resolve.js');

/** @typedef {import('./modules.js').Loaded} Loaded */

/** Copies a value with spies for its functions. @param {any} vi @param {unknown} original @param {boolean} callsThrough */
function automock(vi, original, callsThrough) {
  /** @type {Map<unknown, unknown>} */
  const copies = new Map();
  /** @param {any} value @returns {unknown} */
  function copy(value) {
    if (copies.has(value)) return copies.get(value);
    if (Array.isArray(value)) return callsThrough ? value : [];
    const isFunction = typeof value === 'function';
    if (!isFunction && !/^\[object (Object|Module)]$/.test(Object.prototype.toString.call(value)))
      return value;
    const made = isFunction ? vi.fn(callsThrough ? value : undefined) : {};
    copies.set(value, made);
    copyMembers(value, made);
    if (isFunction && value.prototype) copyMembers(value.prototype, made.prototype);
    return made;
  }
  /** @param {any} from @param {any} to */
  function copyMembers(from, to) {
    const isBase = (/** @type {unknown} */ it) => !it || it === Object.prototype || it === Function.prototype;
    for (let owner = from; !isBase(owner); owner = Object.getPrototypeOf(owner)) {
      for (const [key, { get }] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
        if (Object.hasOwn(to, key) || (get && !namespaces.has(owner))) continue;
        to[key] = copy(owner[key]);
      }
    }
  }
  return copy(original);
}

/** @param {any} vi @param {string} folder */
function install(vi, folder) {
  /** @param {string} id @param {Loaded} [parent] */
  const importActual = (id, parent) => namespaceWhenDone(load(id, parent ?? mocks.get(id)?.loaded));

  /** @param {string} id @param {string} specifier @param {{ spy?: boolean }} [options] @param {Loaded} [parent] */
  async function importMock(id, specifier, options, parent) {
    const manual = options?.spy ? undefined : manualMock(id, specifier, folder);
    return manual
      ? importActual(manual, parent)
      : automock(vi, await importActual(id, parent), !!options?.spy);
  }

  /** @param {string} specifier @param {any} [factory] Or options. */
  function mock(specifier, factory) {
    const id = idForCaller(specifier);
    /** @param {Loaded} loaded */
    async function make(loaded) {
      const isFactory = typeof factory === 'function';
      const exports = await (isFactory
        ? factory(() => importActual(id, loaded))
        : importMock(id, specifier, factory, loaded));
      if (Object(exports) !== exports)
        throw new TypeError(`The factory of vi.mock('${specifier}') must return an object`);
      namespaces.add(exports);
      return exports;
    }
    mocks.set(id, { make });
  }

  const unmock = (/** @type {string} */ specifier) => void mocks.delete(idForCaller(specifier));
  // Node loads Vitest's packages, so they see no mocks. Nor does `require`.
  registry.findStandIn = (specifier, importer, verb) =>
    verb === 'import' && !isInPackage(importer.filename ?? '')
      ? findMock(specifier, importer, verb)
      : undefined;
  Object.assign(vi, {
    mock,
    unmock,
    doMock: mock,
    doUnmock: unmock,
    importActual: (/** @type {string} */ specifier) => importActual(idForCaller(specifier)),
    importMock: (/** @type {string} */ specifier) => importMock(idForCaller(specifier), specifier),
    mockObject: (/** @type {unknown} */ value, { spy = false } = {}) => automock(vi, value, spy),
    resetModules: () => (resetModules(false), vi),
    async dynamicImportSettled() {
      await new Promise((done) =>
        loop.queueTask({ source: 'timer', label: 'imports settle', delay: 5 }, () => done(null)),
      );
      await Promise.allSettled(Object.values(registry.modules).map((loaded) => loaded.pending));
    },
  });
}

module.exports = { install };
