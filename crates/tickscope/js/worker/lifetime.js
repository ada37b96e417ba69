// What the workers of browsers and of Node share: the way to the parent, and the end.

const loop = require('native:loop');
const { endAgent } = require('native:worker');
const { messages } = require('../hosts/profile.js');

/** @type {(agent: number, label: string, steps: () => void) => unknown} `steps` is a function of that agent's. */
const tell = (agent, label, steps) =>
  loop.queueTask({ source: 'message', label, agent, delay: messages.betweenAgents }, steps);

/** Ends the running worker. */
function end() {
  require('../web/locks.js').releaseAllOf(loop.agent);
  endAgent();
}

/**
 * Ends a worker from outside, at its parent's present time.
 * @type {(agent: number, control: { stop?: () => void }) => void} `stop` is there once the worker has started.
 */
function terminate(agent, control) {
  loop.queueTask({ source: 'message', label: 'the worker is terminated', agent }, control.stop ?? endAgent);
}

module.exports = { end, tell, terminate };
