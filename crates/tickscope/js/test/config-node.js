// `node --test` has no configuration.
// https://nodejs.org/api/test.html#running-tests-from-the-command-line

const { globMatcher } = require('./globs.js');

const INCLUDE = [
  '**/{*[._-]{test,spec},test-*,test}.?(c|m)[jt]s?(x)',
  '**/{test,__tests__}/**/*.?(c|m)[jt]s?(x)',
];

/** @param {unknown} _ @param {string} folder @returns {import('./types.js').Configuration} */
const read = (_, folder) => ({
  folder,
  framework: 'node',
  environment: 'node',
  globals: false,
  setupFiles: [],
  aliases: [],
  options: {},
  isTestFile: globMatcher(INCLUDE, folder),
  ignored: [],
});

module.exports = { read };
