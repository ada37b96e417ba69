// A plain program, as one test that lasts until the process exits.

const { isMainThread } = require('node:worker_threads');

// A process that the program forks would get this script too.
process.execArgv = process.execArgv.filter((option) => !option.includes(__dirname));

if (isMainThread) {
  const { emit, endWithParent, job, problemOf } = require('./job.cjs');
  const probe = require('./probe.cjs');
  require('./overtaking.cjs');
  const [file] = job.files;
  /** @type {import('./job.cjs').Problem[]} */
  const errors = [];
  endWithParent();
  probe.beginFile(globalThis);
  probe.beginTest(file, 'program');
  process.on('uncaughtExceptionMonitor', (error) => errors.push(problemOf(error)));
  process.on('exit', () => {
    probe.endTest();
    emit('file', { file, tests: [{ name: 'program', status: 'passed', errors, ms: 0 }], errors: [] });
  });
}
