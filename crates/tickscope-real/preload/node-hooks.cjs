// Loaded with `--require`, which Node also hands to its runner and to whatever a test forks.

const { job, namer } = require('./job.cjs');

if (process.env.NODE_TEST_CONTEXT && process.argv[1] === job.files[0]) {
  const { afterEach, beforeEach, mock } = require('node:test');
  const probe = require('./probe.cjs');
  const nameOf = namer();
  /** @type {unknown} The outermost test that is running. Its subtests get these hooks too. */
  let running;
  probe.beginFile(globalThis);
  require('./answers.cjs').watchStubs(Object.getPrototypeOf(mock), 'method');
  beforeEach((/** @type {any} */ test) => {
    if (running) return;
    running = test;
    probe.beginTest(job.files[0], nameOf([test.fullName ?? test.name]));
  });
  afterEach((test) => {
    if (test !== running) return;
    running = undefined;
    probe.endTest();
  });
}
