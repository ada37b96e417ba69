// https://mochajs.org/#root-hook-plugins

const { job } = require('./job.cjs');
const { nameOf } = require('./mocha-tests.cjs');
const { wrap } = require('./points.cjs');
const probe = require('./probe.cjs');

probe.beginFile(globalThis);

exports.mochaHooks = {
  /** @this {any} */
  beforeEach() {
    const test = this.currentTest;
    probe.beginTest(test.file, nameOf(test), (apply) => wrap(test, 'fn', apply));
  },
  afterEach() {
    probe.endTest();
  },
};

// Those plugins came with Mocha 8.
if (parseInt(require(`${job.package}/package.json`).version) < 8) {
  wrap(require(job.package).prototype, 'run', (real, mocha, args) => {
    mocha.suite.beforeEach(exports.mochaHooks.beforeEach).afterEach(exports.mochaHooks.afterEach);
    return real.apply(mocha, args);
  });
}
