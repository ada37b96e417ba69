// https://nodejs.org/docs/latest-v20.x/api/https.html
// UNSUPPORTED: TLS. A request works only through a mock, or an agent that makes its own connections.

const { unsupplied } = require('../node/errors.js');
const { defineMembers, inherit } = require('../node-stream/base.js');
const { Agent: HttpAgent, GLOBAL_OPTIONS } = require('./agent.js');
const { ClientRequest, toOptions } = require('./client-request.js');

/** @this {any} @param {any} [options] @returns {any} */
function Agent(options) {
  if (!(this instanceof Agent)) return Reflect.construct(Agent, [options]);
  HttpAgent.call(this, { defaultPort: 443, protocol: 'https:', ...options });
}
inherit(Agent, HttpAgent);
defineMembers(Agent, {
  createConnection() {
    throw unsupplied('`https`, which needs --engine real');
  },
});

/** @type {(...args: unknown[]) => any} */
function request(...args) {
  const [options, callback] = toOptions(args);
  return Reflect.construct(ClientRequest, [
    { ...options, _defaultAgent: module.exports.globalAgent },
    callback,
  ]);
}

module.exports = {
  Agent,
  get: (/** @type {unknown[]} */ ...args) => request(...args).end(),
  globalAgent: Agent(GLOBAL_OPTIONS),
  request,
};
