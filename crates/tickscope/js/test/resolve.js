// From a specifier to a module's id: a path, `node:name`, or the name of a module that the runner supplies.

const native = require('native:test');
const { hasWindow } = require('../hosts/profile.js');

/** @type {import('./types.js').Alias[]} */
let aliases = [];
/** @type {string[]} */
let conditions = ['node'];
let importsByRequire = false;
/** @type {Map<string, (importer: string) => unknown>} */
const supplied = new Map();

/** @param {import('./types.js').Setup} setup */
function configure({ aliases: configured, framework, options }) {
  aliases = configured;
  importsByRequire = framework === 'jest';
  // Vitest leaves packages to Node, whatever the environment.
  const usual = framework === 'jest' && hasWindow ? ['browser'] : ['node'];
  conditions = options.conditions ?? usual;
}

/** Jest compiles `import` to `require`, so both choose a package's CommonJS build.
 * @returns {'import' | 'require'} */
const importVerb = () => (importsByRequire ? 'require' : 'import');

/** @param {string} path */
const isInPackage = (path) => /[\\/]node_modules[\\/]/.test(path);

/** @param {string} specifier */
function applyAliases(specifier) {
  for (const { pattern, flags, replacements, whole } of aliases) {
    const expression = new RegExp(pattern, flags);
    const match = expression.exec(specifier);
    if (!match) continue;
    const fill = (/** @type {string} */ text) => text.replace(/\$(\d+)/g, (_, group) => match[group] ?? '');
    return replacements.map((text) => (whole ? fill(text) : specifier.replace(expression, text)));
  }
  return [specifier];
}

/** @param {string[]} candidates @param {string} importer @param {string[]} wanted @returns {string} */
function firstFound([candidate, ...others], importer, wanted) {
  try {
    return native.resolve(candidate, importer, wanted);
  } catch (error) {
    if (others.length === 0) throw error;
    return firstFound(others, importer, wanted);
  }
}

/** @param {string} specifier @param {string} importer @param {'import' | 'require'} verb */
function resolve(specifier, importer, verb) {
  if (supplied.has(specifier)) return specifier;
  if (specifier.startsWith('file:')) return require('../node/url.js').fileURLToPath(specifier);
  // MSW's server for Node patches `node:http`. Its twin for React Native needs only `fetch` and XHR.
  if (specifier === 'msw/node') return firstFound(['msw/native', specifier], importer, [verb]);
  const candidates = aliases.length > 0 ? applyAliases(specifier) : [specifier];
  return firstFound(candidates, importer, [...conditions, verb]);
}

module.exports = { configure, importVerb, isInPackage, resolve, supplied };
