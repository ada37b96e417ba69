// The probe in a file's environment: https://jestjs.io/docs/configuration#testenvironment-string

const answers = require('./answers.cjs');
const { namer } = require('./job.cjs');
const { wrap } = require('./points.cjs');
const probe = require('./probe.cjs');
const { bound } = require('./survey.cjs');

/** @param {any} block @returns {string[]} */
const pathOf = (block) => (block.parent ? [...pathOf(block.parent), block.name] : []);

/** @param {any} block @returns {import('./survey.cjs').Hooks[]} */
function hooksOf(block) {
  const of = (/** @type {string} */ type) =>
    block.hooks.flatMap((/** @type {any} */ it) => (it.type === type ? [bound(it.fn, {})] : []));
  return block
    ? [...hooksOf(block.parent), { beforeEach: of('beforeEach'), afterEach: of('afterEach') }]
    : [];
}

/** @param {any} environment @param {string} file */
function watchEnvironment(environment, file) {
  const { global, moduleMocker } = environment;
  const [nameOf, names] = [namer(), new Map()];
  probe.beginFile(global, file);
  answers.watchNewMocks(moduleMocker);
  answers.watchStubs(moduleMocker, 'spyOn');
  wrap(moduleMocker, 'generateFromMetadata', (real, self, values) =>
    answers.watchModule(real.apply(self, values)),
  );
  const clearMocks = { beforeEach: [() => moduleMocker.clearAllMocks()], afterEach: [] };
  const own = environment.handleTestEvent?.bind(environment);
  environment.handleTestEvent = (/** @type {any} */ event, /** @type {unknown} */ state) => {
    if (event.name === 'test_start') {
      if (!names.has(event.test)) names.set(event.test, nameOf(pathOf(event.test)));
      probe.beginTest(file, names.get(event.test), {
        wrapBody: (apply) => wrap(event.test, 'fn', apply),
        hooks: () => [clearMocks, ...hooksOf(event.test.parent)],
      });
    }
    if (['test_done', 'test_skip', 'test_todo'].includes(event.name)) probe.endTest();
    return own?.(event, state);
  };
}

module.exports = { watchEnvironment };
