// What Rust calls. Each function gives a promise of the run's next pause.

const session = require('./session.js');

/** @type {Record<import('./types.js').Framework, () => import('./types.js').Runner>} */
const RUNNERS = {
  vitest: () => require('./vitest.js').run,
  jest: () => require('./jest.js').run,
  mocha: () => require('./mocha.js').run,
  node: () => require('./node-test.js').run,
};

/** @param {import('./types.js').Setup} setup */
function prepare(setup) {
  return session.begin(async () => {
    const configuration = require('./tools.js').configure(setup);
    require('./environment.js').install(setup, configuration);
    await RUNNERS[setup.framework]()(setup, configuration.options);
  });
}

/** @param {import('./types.js').Trial} trial */
function beginTest(trial) {
  if (trial.watched.length > 0) require('./latency.js').watchMocks(trial);
  session.search.toTheEnd = !!trial.toTheEnd;
  return session.resume();
}

module.exports = { prepare, beginTest, resume: session.resume };
