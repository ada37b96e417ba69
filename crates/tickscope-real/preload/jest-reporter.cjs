// https://jestjs.io/docs/configuration#custom-reporters

const { stripVTControlCharacters } = require('node:util');
const { emit, endWithParent, namer } = require('./job.cjs');

const MOST_OUTPUT = 8 << 10;

/** Jest gives an error as one text, with the stack at its end. @param {string} text */
function problemIn(text) {
  const stack = stripVTControlCharacters(text);
  return { message: stack.split(/\n\s+at /)[0].trim(), stack };
}

module.exports = class Reporter {
  /** @param {any} config */
  constructor(config) {
    endWithParent();
    if (config.randomize) emit('shuffles');
  }

  onTestFileStart() {
    emit('started');
  }

  onTestCaseResult() {
    emit('alive');
  }

  /** @param {unknown} _ @param {any} result */
  onTestFileResult(_, { testFilePath, testResults, testExecError, failureMessage, console }) {
    const nameOf = namer();
    const printed = console?.map((/** @type {any} */ entry) => entry.message).join('\n');
    const tests = testResults.map((/** @type {any} */ test) => ({
      name: nameOf([...test.ancestorTitles, test.title]),
      status: ['passed', 'failed'].includes(test.status) ? test.status : 'skipped',
      errors: test.status === 'failed' ? test.failureMessages.map(problemIn) : [],
      ms: test.duration ?? 0,
      output: test.status === 'failed' ? printed?.slice(0, MOST_OUTPUT) : undefined,
    }));
    const why = () => [testExecError.stack, testExecError.message, failureMessage].find((it) => it?.trim());
    emit('file', {
      file: testFilePath,
      tests,
      errors: testExecError ? [problemIn(why() ?? 'it did not run')] : [],
    });
  }

  onRunComplete() {
    emit('ended');
  }
};
