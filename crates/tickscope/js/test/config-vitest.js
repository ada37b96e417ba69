// https://vitest.dev/config/

const { fileFinder, otherKeys, pick } = require('./config-files.js');
const { escape, globMatcher } = require('./globs.js');

const DEFAULTS = {
  include: ['**/*.{test,spec}.?(c|m)[jt]s?(x)'],
  exclude: ['**/node_modules/**', '**/dist/**', '**/cypress/**', '**/.{idea,git,cache,output,temp}/**'],
};
const PASSED_ON = `testTimeout hookTimeout clearMocks mockReset restoreMocks unstubEnvs unstubGlobals fakeTimers env
  expect snapshotFormat chaiConfig sequence`;
const READ = 'include exclude dir root environment globals setupFiles alias snapshotSerializers';
const IMMATERIAL = `name watch reporters outputFile silent typecheck pool poolOptions maxWorkers minWorkers threads
  fileParallelism isolate passWithNoTests css ui cache benchmark deps server`;

/** @param {any} alias A table or a list. @returns {import('./types.js').Alias[]} */
function readAliases(alias = {}) {
  const list = Array.isArray(alias)
    ? alias
    : Object.entries(alias).map(([find, replacement]) => ({ find, replacement }));
  return list.map(({ find, replacement }) => ({
    pattern:
      typeof find === 'string' ? `^${escape(find)}${find.endsWith('/') ? '' : '(?=/|$)'}` : find.source,
    flags: find.flags,
    replacements: [replacement],
  }));
}

/** Vite puts each one's text in the code. Here they are globals, and entries of `process.env`. @param {Record<string, unknown>} define */
function readDefines(define = {}) {
  /** @type {Record<'defines' | 'env' | 'unread', Record<string, unknown>>} */
  const found = { defines: {}, env: {}, unread: {} };
  for (const [key, text] of Object.entries(define)) {
    const name = key.replace(/^(process|import\.meta)\.env\./, '');
    try {
      found[name.includes('.') ? 'unread' : name === key ? 'defines' : 'env'][name] =
        typeof text === 'string' ? JSON.parse(text) : text;
    } catch {
      found.unread[key] = text;
    }
  }
  return found;
}

/** @param {any} config @param {string} project @returns {import('./types.js').Configuration} */
function read({ test = {}, resolve = {}, define, root, plugins = [] }, project) {
  const path = require('../node/path.js');
  const folder = path.resolve(project, test.root ?? root ?? '.');
  const [isIncluded, isExcluded] = [test.include ?? DEFAULTS.include, test.exclude ?? DEFAULTS.exclude].map(
    (globs) => globMatcher(globs, path.resolve(folder, test.dir ?? '.')),
  );
  const { defines, env, unread } = readDefines(define);
  const files = (/** @type {string | string[]} */ names = []) => [names].flat().map(fileFinder(folder));
  return {
    folder,
    framework: 'vitest',
    environment: test.environment ?? 'node',
    globals: !!test.globals,
    setupFiles: files(test.setupFiles),
    aliases: [...readAliases(test.alias), ...readAliases(resolve.alias)],
    options: {
      ...pick(test, PASSED_ON),
      env: { ...env, ...test.env },
      defines,
      snapshotSerializers: files(test.snapshotSerializers),
      conditions: ['node', ...(resolve.conditions ?? [])],
    },
    isTestFile: (file) =>
      file.startsWith(path.resolve(folder, test.dir ?? '.')) && isIncluded(file) && !isExcluded(file),
    ignored: [
      ...(plugins.length > 0 ? ['plugins'] : []),
      ...Object.keys(unread).map((key) => `define.${key}`),
      ...otherKeys(test, `${PASSED_ON} ${READ} ${IMMATERIAL}`).map((key) => `test.${key}`),
    ],
  };
}

module.exports = { DEFAULTS, read, readAliases };
