// The modules that `vi.mock` and `jest.mock` replace.

const native = require('native:test');
const { descendsFrom, load } = require('./modules.js');
const { importVerb, isInPackage, resolve } = require('./resolve.js');

/** @typedef {import('./modules.js').Loaded} Loaded */
/** @typedef {{ make: (mock: Loaded) => unknown, loaded?: Loaded }} Mock `make` may give a promise of the exports. */

/** @type {Map<string, Mock | null>} By id. Null for a module that is known to be wanted as it is. */
const mocks = new Map();

/** A module that doesn't exist may be mocked too. @param {string} specifier @param {string} importer */
function idOf(specifier, importer, verb = importVerb()) {
  try {
    return resolve(specifier, importer, verb);
  } catch {
    return specifier.startsWith('.')
      ? require('../node/path.js').resolve(importer, '..', specifier)
      : specifier;
  }
}

/** The id of what the file that is calling means by `specifier`. @param {string} specifier */
const idForCaller = (specifier) => idOf(specifier, native.caller() ?? '');

/** The file in a `__mocks__` folder that stands for a module. @param {string} id @param {string} specifier @param {string} folder */
function manualMock(id, specifier, folder) {
  const isOwn = !id.startsWith('node:') && !isInPackage(id) && id !== specifier;
  const path = isOwn
    ? id.replace(/[^\\/]*$/, (name) => `__mocks__/${name.replace(/\.\w+$/, '')}`)
    : `${folder}/__mocks__/${specifier.replace(/^node:/, '')}`;
  try {
    return native.resolve(path, id, []);
  } catch {
    return undefined;
  }
}

/** @param {string} specifier @param {Loaded} importer @param {'import' | 'require'} verb */
function findMock(specifier, importer, verb) {
  if (mocks.size === 0) return undefined;
  const id = idOf(specifier, importer.filename ?? '', verb);
  const mock = mocks.get(id);
  if (!mock) return undefined;
  // What a factory loads gets the module itself, or the two would wait for each other.
  if (mock.loaded)
    return mock.loaded.pending && descendsFrom(importer, mock.loaded) ? load(id, importer) : mock.loaded;
  /** @type {Loaded} */
  const loaded = (mock.loaded = { exports: {}, parent: importer, pending: Promise.resolve() });
  const finish = (/** @type {unknown} */ exports) =>
    void Object.assign(loaded, { exports, pending: undefined });
  const made = mock.make(loaded);
  if (made instanceof Promise && importVerb() === 'import') loaded.pending = made.then(finish);
  else finish(made);
  return loaded;
}

/** Makes each factory run again. */
function forgetMade() {
  for (const mock of mocks.values()) delete mock?.loaded;
}

module.exports = { findMock, forgetMade, idForCaller, idOf, manualMock, mocks };
