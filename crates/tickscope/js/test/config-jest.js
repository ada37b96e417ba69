// https://jestjs.io/docs/configuration

const { fileFinder, otherKeys, pick } = require('./config-files.js');
const { globMatcher } = require('./globs.js');

const TEST_MATCH = ['**/__tests__/**/*.?([mc])[jt]s?(x)', '**/?(*.)+(spec|test).?([mc])[jt]s?(x)'];
const PASSED_ON =
  'testTimeout clearMocks resetMocks restoreMocks resetModules fakeTimers globals snapshotFormat';
const READ = `rootDir roots testMatch testRegex testPathIgnorePatterns modulePathIgnorePatterns testEnvironment
  setupFiles setupFilesAfterEnv moduleNameMapper snapshotSerializers`;
const IMMATERIAL = `displayName verbose silent bail reporters maxWorkers cache cacheDirectory watchPlugins notify
  watchPathIgnorePatterns transformIgnorePatterns moduleFileExtensions extensionsToTreatAsEsm prettierPath`;

/** @param {any} given @param {string} project @returns {import('./types.js').Configuration} */
function read(given, project) {
  const path = require('../node/path.js');
  const folder = path.resolve(project, given.rootDir ?? '.');
  /** @param {string | string[]} texts */
  const list = (texts = []) => [texts].flat().map((text) => text.replaceAll('<rootDir>', folder));
  /** @param {string[]} patterns @returns {(file: string) => boolean} */
  const anyOf = (patterns) => (file) => patterns.some((pattern) => new RegExp(pattern).test(file));
  const files = (/** @type {string[]} */ names) => list(names).map(fileFinder(folder));
  const roots = list(given.roots ?? folder).map((root) => path.resolve(folder, root));
  const matches = given.testRegex
    ? anyOf(list(given.testRegex))
    : globMatcher(list(given.testMatch ?? TEST_MATCH), folder);
  const isLeftOut = anyOf([...list(given.testPathIgnorePatterns), ...list(given.modulePathIgnorePatterns)]);
  return {
    folder,
    framework: 'jest',
    environment: given.testEnvironment ?? 'node',
    globals: true,
    setupFiles: [...files(given.setupFiles), ...files(given.setupFilesAfterEnv)],
    aliases: Object.entries(given.moduleNameMapper ?? {}).map(([pattern, to]) => ({
      pattern,
      replacements: list(to),
      whole: true,
    })),
    options: { ...pick(given, PASSED_ON), roots, snapshotSerializers: files(given.snapshotSerializers) },
    isTestFile: (file) =>
      roots.some((root) => file.startsWith(`${root}/`)) && matches(file) && !isLeftOut(file),
    ignored: otherKeys(given, `${PASSED_ON} ${READ} ${IMMATERIAL}`),
  };
}

module.exports = { read };
