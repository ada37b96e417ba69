// Questions for the project's own tools. `crates/tickscope-test/tools` answers them, in Node.

const native = require('native:test');
const session = require('./session.js');

let configuration = 0;
/** @type {Map<string, unknown>} */
const answers = new Map();

/** Throws what the tool threw. @param {string} topic @param {object} [details] @returns {any} */
function ask(topic, details) {
  const question = JSON.stringify({ topic, configuration, ...details });
  if (answers.has(question)) return answers.get(question);
  const { answer, thrown, lost } = native.ask(question);
  if (lost !== undefined) throw session.cannotJudge(lost);
  if (thrown !== undefined) throw new Error(thrown);
  answers.set(question, answer);
  return answer;
}

/** @param {import('./types.js').Setup} setup @returns {import('./types.js').Configuration} */
function configure(setup) {
  configuration = setup.configuration;
  if (setup.tools) return ask('configuration');
  const env = Object.fromEntries([...native.environmentVariables(), ...setup.env]);
  return {
    env,
    timeZone: env.TZ ?? setup.timeZone ?? undefined,
    surface: require('./node-surface.js').surface,
    options: {},
  };
}

module.exports = { ask, configure };
