// Loaded with `--require`, which Node also hands to its runner and to whatever a test forks.

const { createHook } = require('node:async_hooks');
const { job, namer } = require('./job.cjs');

if (process.env.NODE_TEST_CONTEXT && process.argv[1] === job.files[0]) {
  const { afterEach, beforeEach, mock } = require('node:test');
  const { wrap } = require('./points.cjs');
  const probe = require('./probe.cjs');
  const { bound, isRepeating } = require('./survey.cjs');
  const nameOf = namer();
  /** @type {unknown} The outermost test that is running. Its subtests get these hooks too. */
  let running;
  /** @type {any[]} Node's own object for each test is an async resource, and no hook is given it. */
  const resources = [];
  const init = (/** @type {any[]} */ ...[, type, , resource]) =>
    void (type === 'Test' && resources.push(resource));
  createHook({ init }).enable();
  probe.beginFile(globalThis, job.files[0]);
  require('./answers.cjs').watchStubs(Object.getPrototypeOf(mock), 'method');
  beforeEach((/** @type {any} */ test) => {
    if (running) return;
    running = test;
    const own = () => resources.find((it) => it.signal === test.signal);
    // A suite has its ancestors' hooks too.
    const hooks = (/** @type {string} */ type) =>
      own().parent.hooks[type].map((/** @type {any} */ { fn }) => bound(fn, test, test));
    probe.beginTest(job.files[0], nameOf([test.fullName ?? test.name]), {
      wrapBody: (apply) => wrap(own(), 'fn', apply),
      hooks: () => [{ beforeEach: hooks('beforeEach'), afterEach: hooks('afterEach') }],
    });
  });
  afterEach((test) => {
    if (test !== running || isRepeating()) return;
    running = undefined;
    probe.endTest();
  });
}
