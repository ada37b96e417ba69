// https://nodejs.org/docs/latest-v20.x/api/http.html

const agents = require('./agent.js');
const { ClientRequest } = require('./client-request.js');
const { validateHeaderName, validateHeaderValue } = require('./fields.js');
const { IncomingMessage } = require('./incoming.js');
const { OutgoingMessage } = require('./outgoing.js');
const { MAX_HEADER_SIZE, METHODS } = require('./parser.js');
const { Server, _connectionListener } = require('./server.js');
const { STATUS_CODES, ServerResponse } = require('./server-response.js');

/** @type {(...args: unknown[]) => any} */
const request = (...args) => Reflect.construct(ClientRequest, args);

module.exports = {
  Agent: agents.Agent,
  ClientRequest,
  IncomingMessage,
  METHODS,
  OutgoingMessage,
  STATUS_CODES,
  Server,
  ServerResponse,
  _connectionListener,
  createServer: (/** @type {unknown} */ options, /** @type {unknown} */ listener) =>
    Server(options, listener),
  get: (/** @type {unknown[]} */ ...args) => request(...args).end(),
  maxHeaderSize: MAX_HEADER_SIZE,
  request,
  validateHeaderName,
  validateHeaderValue,
  get globalAgent() {
    return agents.globalAgent;
  },
  set globalAgent(agent) {
    agents.globalAgent = agent;
  },
};
