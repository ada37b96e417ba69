// What Rust calls. Each function gives a promise of the run's next pause.

const session = require('./session.js');

/** @type {Record<import('./types.js').Framework, () => import('./types.js').Runner>} */
const RUNNERS = {
  vitest: () => require('./vitest.js').run,
  jest: () => require('./jest.js').run,
  node: () => require('./node-test.js').run,
};

/** @param {import('./types.js').Setup} setup */
function prepare(setup) {
  return session.begin(async () => {
    require('./environment.js').install(setup);
    require('./resolve.js').configure(setup);
    await RUNNERS[setup.framework]()(setup);
  });
}

/** @param {{ latency?: [low: number, high: number] }} options */
function beginTest({ latency }) {
  if (latency) require('./latency.js').delayMocks(latency);
  return session.resume();
}

/** @param {Parameters<typeof import("./config.js").discover>[0]} project */
const discover = (project) => require('./config.js').discover(project).then(JSON.stringify);

module.exports = { discover, prepare, beginTest, resume: session.resume };
