// Loads Jest's own packages from the project. They keep a registry of their own, which tests neither mock nor reset.

const native = require('native:test');
const { load, registry } = require('./modules.js');
const { absent } = require('./other-modules.js');

/** How to get from the project to a package that depends on all the others, even where none is hoisted. */
const WAY_IN = ['jest', 'jest-cli', 'jest-config', 'jest-circus', 'jest-runtime'];
/** Jest's packages load these in order to write files and print reports. They take long to parse. */
const NOT_NEEDED = /^(@babel\/|babel-|micromatch$|picomatch$|semver$|synckit$|@jest\/transform$)/;

/** @type {typeof registry.modules} */
const modules = Object.create(null);
/** @type {WeakSet<object>} */
const entries = new WeakSet();

/** @param {import('./modules.js').Loaded} importer */
const isJestsOwn = (importer) => entries.has(importer) || modules[importer.filename ?? ''] === importer;

/** What one of Jest's packages gets for a specifier. @param {string} specifier @param {import('./modules.js').Loaded} importer */
function loadForJest(specifier, importer) {
  if (NOT_NEEDED.test(specifier)) return { exports: absent(specifier) };
  const id = native.resolve(specifier === 'graceful-fs' ? 'fs' : specifier, importer.filename ?? '', [
    'node',
    'require',
  ]);
  if (NOT_NEEDED.test(id.split('/node_modules/').at(-1) ?? '')) return { exports: absent(specifier) };
  const usual = registry.modules;
  registry.modules = modules;
  try {
    return load(id, importer);
  } finally {
    registry.modules = usual;
  }
}

/** @param {string} name @param {string} from */
function find(name, from) {
  try {
    return native.resolve(name, from, ['node', 'require']);
  } catch {
    return undefined;
  }
}

/** @param {string} folder @returns {(name: string) => any} */
function packageLoader(folder) {
  const places = [`${folder}/package.json`];
  for (const name of WAY_IN) places.unshift(find(name, places[0]) ?? places[0]);
  return (name) => {
    const filename = places.find((place) => find(name, place));
    if (!filename)
      throw new Error(
        `Cannot find Jest's package '${name}'. Install Jest in the project: npm install -D jest`,
      );
    const entry = { filename, exports: {} };
    entries.add(entry);
    return loadForJest(name, entry).exports;
  };
}

module.exports = { isJestsOwn, loadForJest, packageLoader };
