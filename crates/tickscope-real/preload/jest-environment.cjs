// The probe in a file's environment: https://jestjs.io/docs/configuration#testenvironment-string

const answers = require('./answers.cjs');
const { namer } = require('./job.cjs');
const { wrap } = require('./points.cjs');
const probe = require('./probe.cjs');

/** @param {any} block @returns {string[]} */
const pathOf = (block) => (block.parent ? [...pathOf(block.parent), block.name] : []);

/** @param {any} environment @param {string} file */
function watchEnvironment(environment, file) {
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
}

module.exports = { watchEnvironment };
