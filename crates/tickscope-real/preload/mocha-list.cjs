// Prints the files that Mocha would run with these arguments. Mocha has no option for that.

const { resolve } = require('node:path');

const [folder, ...args] = process.argv.slice(2);
const { loadOptions } = require(resolve(folder, 'lib/cli/options'));
// It moved in Mocha 8.2.
const lookupFiles =
  require(resolve(folder, 'lib/cli')).lookupFiles ?? require(resolve(folder, 'lib/utils')).lookupFiles;
const options = loadOptions(args);
const list = (/** @type {string | string[] | undefined} */ value) => [value ?? []].flat();
const extensions = list(options.extension).flatMap((it) => it.split(','));

/** @param {string} pattern @returns {string[]} */
function filesOf(pattern) {
  try {
    return list(lookupFiles(pattern, extensions, Boolean(options.recursive))).map((file) => resolve(file));
  } catch (error) {
    if (/** @type {any} */ (error).code === 'ERR_MOCHA_NO_FILES_MATCH_PATTERN') return [];
    throw error;
  }
}

const specs = [...list(options._), ...list(options.spec)];
const ignored = new Set([...list(options.ignore), ...list(options.exclude)].flatMap(filesOf));
console.log(
  JSON.stringify((specs.length > 0 ? specs : ['./test']).flatMap(filesOf).filter((it) => !ignored.has(it))),
);
