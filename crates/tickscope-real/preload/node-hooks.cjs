// Loaded with `--require`, which Node also hands to its runner and to whatever a test forks.

const { createHook } = require('node:async_hooks');
const { job, namer } = require('./job.cjs');

if (process.env.NODE_TEST_CONTEXT && process.argv[1] === job.files[0]) {
  const { afterEach, beforeEach, mock } = require('node:test');
  const { wrap } = require('./points.cjs');
  const probe = require('./probe.cjs');
  const nameOf = namer();
  /** @type {unknown} The outermost test that is running. Its subtests get these hooks too. */
  let running;
  /** @type {any[]} Node's own object for each test is an async resource, and no hook is given it. */
  const resources = [];
  const init = (/** @type {any[]} */ ...[, type, , resource]) =>
    void (type === 'Test' && resources.push(resource));
  createHook({ init }).enable();
  probe.beginFile(globalThis);
  require('./answers.cjs').watchStubs(Object.getPrototypeOf(mock), 'method');
  beforeEach((/** @type {any} */ test) => {
    if (running) return;
    running = test;
    const own = () => resources.find((it) => it.signal === test.signal);
    probe.beginTest(job.files[0], nameOf([test.fullName ?? test.name]), (apply) => wrap(own(), 'fn', apply));
  });
  afterEach((test) => {
    if (test !== running) return;
    running = undefined;
    probe.endTest();
  });
}
