// https://mochajs.org/#root-hook-plugins

const { job } = require('./job.cjs');
const { nameOf } = require('./mocha-tests.cjs');
const { wrap } = require('./points.cjs');
const probe = require('./probe.cjs');
const { bound, isRepeating } = require('./survey.cjs');

/** @param {any} suite @param {any} currentTest @returns {import('./survey.cjs').Hooks[]} */
function hooksOf(suite, currentTest) {
  if (!suite) return [];
  const call = (/** @type {any} */ { fn, ctx }) => bound(fn, Object.assign(ctx, { currentTest }));
  const own = { beforeEach: suite._beforeEach.map(call), afterEach: suite._afterEach.map(call) };
  return [...hooksOf(suite.parent, currentTest), own];
}

probe.beginFile(globalThis);

exports.mochaHooks = {
  /** @this {any} */
  beforeEach() {
    const test = this.currentTest;
    if (isRepeating()) return;
    probe.beginTest(test.file, nameOf(test), {
      wrapBody: (apply) => wrap(test, 'fn', apply),
      hooks: () => hooksOf(test.parent, test),
    });
  },
  afterEach() {
    if (!isRepeating()) probe.endTest();
  },
};

// Those plugins came with Mocha 8.
if (parseInt(require(`${job.package}/package.json`).version) < 8) {
  wrap(require(job.package).prototype, 'run', (real, mocha, args) => {
    mocha.suite.beforeEach(exports.mochaHooks.beforeEach).afterEach(exports.mochaHooks.afterEach);
    return real.apply(mocha, args);
  });
}
