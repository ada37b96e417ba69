// https://mochajs.org/api/tutorial-custom-reporter

const { emit, endWithParent, job, problemOf } = require('./job.cjs');
const { nameOf } = require('./mocha-tests.cjs');

/** @typedef {{ tests: Map<string, import('./job.cjs').TestRun>, errors: import('./job.cjs').Problem[] }} FileRun */

// Mocha loads this after its configuration and before the tests, which end the process if they throw as they load.
emit('started');

module.exports = class Reporter {
  /** @type {Map<string, FileRun>} */
  files = new Map(job.files.map((file) => [file, { tests: new Map(), errors: [] }]));

  /** @param {any} runner */
  constructor(runner) {
    endWithParent();
    // Mocha adds the files that its configuration names to those that it is given.
    const isWanted = (/** @type {any} */ it) => this.files.has(it.file);
    runner.suite.suites = runner.suite.suites.filter(isWanted);
    runner.suite.tests = runner.suite.tests.filter(isWanted);
    runner.suite.eachTest((/** @type {unknown} */ test) => this.note(test, 'skipped'));
    runner.on('test end', () => emit('alive'));
    runner.on('pass', (/** @type {unknown} */ test) => this.note(test, 'passed'));
    runner.on('fail', (/** @type {any} */ runnable, /** @type {unknown} */ error) => {
      if (runnable.type === 'test' && this.files.has(runnable.file)) this.note(runnable, 'failed', error);
      else emit('stray', { file: runnable.file ?? runnable.ctx?.currentTest?.file, error: problemOf(error) });
    });
    runner.on('end', () => {
      for (const [file, { tests, errors }] of this.files)
        emit('file', { file, tests: [...tests.values()], errors });
      emit('ended');
    });
  }

  /** @param {any} test @param {import('./job.cjs').TestRun['status']} status @param {unknown[]} errors */
  note(test, status, ...errors) {
    const [name, tests] = [nameOf(test), this.files.get(test.file)?.tests];
    if (tests?.get(name)?.status === 'failed') return;
    tests?.set(name, { name, status, errors: errors.map(problemOf), ms: test.duration ?? 0 });
  }
};
