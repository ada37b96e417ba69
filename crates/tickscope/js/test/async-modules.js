// Modules that a runner's tools have made into async functions, and that wait for each other.

const loop = require('native:loop');
const { hasWindow } = require('../hosts/profile.js');

/**
 * @typedef {object} Loaded A module, or its mock.
 * @property {any} exports
 * @property {Promise<unknown>} [done]
 * @property {Set<Loaded>} awaits Those that it is importing now.
 */

/** @param {(loaded: Loaded) => Promise<unknown>} work @returns {Loaded} */
function begin(work) {
  /** @type {Loaded} */
  const loaded = { exports: Object.create(null), awaits: new Set() };
  Object.defineProperty(loaded.exports, Symbol.toStringTag, { value: 'Module', configurable: true });
  // The caller registers it first, for the sake of cycles.
  loaded.done = Promise.resolve(loaded).then(work);
  return loaded;
}

/** @param {Loaded} from @param {Loaded} to @returns {boolean} */
const waitsFor = (from, to) => from === to || [...from.awaits].some((next) => waitsFor(next, to));

/** In a cycle, this gives the exports as they are so far. @param {Loaded} loaded @param {Loaded} [waiter] */
async function exportsOf(loaded, waiter) {
  if (waiter && waitsFor(loaded, waiter)) return loaded.exports;
  waiter?.awaits.add(loaded);
  try {
    await loaded.done;
  } finally {
    waiter?.awaits.delete(loaded);
  }
  return loaded.exports;
}

/** @param {object} exports @param {string} name @param {() => unknown} get */
function defineExport(exports, name, get) {
  Object.defineProperty(exports, name, { get, enumerable: true, configurable: true });
}

/** @param {object} exports @param {any} source */
function exportAll(exports, source) {
  if (Object(source) !== source || Array.isArray(source)) return;
  for (const name in source)
    if (name !== 'default' && !(name in exports)) defineExport(exports, name, () => source[name]);
}

/** The task that an `import()` waits for. */
function importArrives() {
  const source = hasWindow ? 'network' : 'io';
  return new Promise((done) => loop.queueTask({ source, label: 'import()', lane: 0 }, () => done(null)));
}

module.exports = { begin, defineExport, exportAll, exportsOf, importArrives, waitsFor };
