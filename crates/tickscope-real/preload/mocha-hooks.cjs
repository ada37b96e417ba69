// https://mochajs.org/#root-hook-plugins

const { nameOf } = require('./mocha-tests.cjs');
const probe = require('./probe.cjs');

probe.beginFile(globalThis);

exports.mochaHooks = {
  /** @this {any} */
  beforeEach() {
    probe.beginTest(this.currentTest.file, nameOf(this.currentTest));
  },
  afterEach() {
    probe.endTest();
  },
};
