// What the frameworks' configurations have in common.

const native = require('native:test');

/** A file that a configuration names, by its path or its package. @param {string} folder @returns {(name: string) => string} */
const fileFinder = (folder) => (name) => {
  const beside = require('../node/path.js').resolve(folder, name);
  for (const specifier of [beside, name]) {
    try {
      return native.resolve(specifier, `${folder}/package.json`, ['node', 'import', 'require']);
    } catch {
      // Loading it tells the user that it is missing.
    }
  }
  return beside;
};

/** @param {Record<string, unknown>} table @param {string} names Separated by spaces. */
const pick = (table, names) =>
  Object.fromEntries(Object.entries(table).filter(([key]) => names.split(/\s+/).includes(key)));

/** The keys that may change what a test does, and that nothing reads. @param {object} table @param {string} names The others. */
const otherKeys = (table, names) =>
  Object.keys(table).filter((key) => !names.split(/\s+/).includes(key) && !/coverage/i.test(key));

module.exports = { fileFinder, otherKeys, pick };
