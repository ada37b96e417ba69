// Jest's own `testRunner`, with the probe around it: https://jestjs.io/docs/configuration#testrunner-string

const { createRequire } = require('node:module');
const { join } = require('node:path');
const answers = require('./answers.cjs');
const { job, namer } = require('./job.cjs');
const { wrap } = require('./points.cjs');
const probe = require('./probe.cjs');

/** Under pnpm, a package can be found only from the one that needs it. */
function circus() {
  let from = join(job.package, 'package.json');
  for (const name of ['@jest/core', 'jest-config']) from = createRequire(from).resolve(name);
  const runner = createRequire(from)('jest-circus/runner');
  return runner.default ?? runner;
}

/** @param {any} block @returns {string[]} */
const pathOf = (block) => (block.parent ? [...pathOf(block.parent), block.name] : []);

/** @param {any[]} args */
module.exports = function run(...args) {
  const [, , environment, , file] = args;
  const { global, moduleMocker } = environment;
  const [nameOf, names] = [namer(), new Map()];
  probe.beginFile(global);
  answers.watchNewMocks(moduleMocker);
  answers.watchStubs(moduleMocker, 'spyOn');
  wrap(moduleMocker, 'generateFromMetadata', (real, self, values) =>
    answers.watchModule(real.apply(self, values)),
  );
  const own = environment.handleTestEvent?.bind(environment);
  environment.handleTestEvent = (/** @type {any} */ event, /** @type {unknown} */ state) => {
    if (event.name === 'test_start') {
      if (!names.has(event.test)) names.set(event.test, nameOf(pathOf(event.test)));
      probe.beginTest(file, names.get(event.test), (apply) => wrap(event.test, 'fn', apply));
    }
    if (['test_done', 'test_skip', 'test_todo'].includes(event.name)) probe.endTest();
    return own?.(event, state);
  };
  return circus()(...args);
};
