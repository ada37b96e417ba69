// What Rust calls. Each function gives a promise of the run's next pause.

const session = require('./session.js');

/** @type {Record<import('./types.js').Framework, () => import('./types.js').Runner>} */
const RUNNERS = {
  vitest: () => require('./vitest.js').run,
  jest: () => require('./jest.js').run,
  mocha: () => require('./mocha.js').run,
  node: () => require('./node-test.js').run,
};

/** jsdom and happy-dom run inside Node, so a test's modules, streams and bodies are Node's. Modules read traits as they load. */
function borrowNodesTraits() {
  const [own, { body, streams, node, nodeStreams }] = [
    require('../hosts/profile.js'),
    require('../hosts/node.js'),
  ];
  if (own.hasWindow) Object.assign(own, { body, streams, node, nodeStreams });
}

/** @param {import('./types.js').Setup} setup */
function prepare(setup) {
  return session.begin(async () => {
    const configuration = require('./tools.js').configure(setup);
    borrowNodesTraits();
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
