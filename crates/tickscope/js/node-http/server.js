// https://nodejs.org/docs/latest-v20.x/api/http.html#class-httpserver

const { checkInteger, checkType, outOfRange } = require('../node/errors.js');
const { Server: NetServer } = require('../node-net/server.js');
const { defineMembers, inherit } = require('../node-stream/base.js');
const { IncomingMessage } = require('./incoming.js');
const { ServerConnection } = require('./server-connection.js');
const { STATUS_CODES, ServerResponse } = require('./server-response.js');

const REJECTION = Symbol.for('nodejs.rejection');
/** @type {any} */
const netServer = NetServer.prototype;

/** @param {any} options */
function settingsOf({
  requestTimeout = 300000,
  keepAliveTimeout = 5000,
  connectionsCheckingInterval = 30000,
  ...options
}) {
  const {
    headersTimeout = Math.min(60000, requestTimeout),
    maxHeaderSize,
    requireHostHeader = true,
  } = options;
  const limits = { requestTimeout, headersTimeout, keepAliveTimeout, connectionsCheckingInterval };
  for (const [name, value] of Object.entries(limits)) checkInteger(value, name);
  if (maxHeaderSize !== undefined) checkInteger(maxHeaderSize, 'maxHeaderSize');
  if (requestTimeout > 0 && headersTimeout > requestTimeout)
    throw outOfRange('headersTimeout', '<= requestTimeout', headersTimeout);
  const { joinDuplicateHeaders, rejectNonStandardBodyWrites = false, uniqueHeaders } = options;
  return {
    ...limits,
    maxHeaderSize,
    requireHostHeader,
    joinDuplicateHeaders,
    rejectNonStandardBodyWrites,
    httpAllowHalfOpen: false,
    timeout: 0,
    maxHeadersCount: null,
    maxRequestsPerSocket: 0,
    _IncomingMessage: options.IncomingMessage ?? IncomingMessage,
    _ServerResponse: options.ServerResponse ?? ServerResponse,
    _uniqueHeaders: new Set(uniqueHeaders?.map((/** @type {string} */ name) => name.toLowerCase())),
    _httpConnections: new Set(),
  };
}

/** @this {any} @param {any} socket */
function _connectionListener(socket) {
  void new ServerConnection(this, socket);
}

/** @this {any} @param {any} [options] @param {any} [listener] @returns {any} */
function Server(options, listener) {
  if (!(this instanceof Server)) return Reflect.construct(Server, [options, listener]);
  if (typeof options === 'function') [options, listener] = [{}, options];
  checkType((options ??= {}), 'object', 'options');
  /** @type {any} */
  const server = Object.assign(this, settingsOf(options));
  NetServer.call(server, {
    allowHalfOpen: true,
    noDelay: options.noDelay ?? true,
    highWaterMark: options.highWaterMark,
  });
  if (listener) server.on('request', listener);
  server.on('connection', _connectionListener);
}
inherit(Server, NetServer);

/** @type {ThisType<any> & Record<string | symbol, any>} */
const members = {
  /** @param {Function} [callback] */
  close(callback) {
    this.closeIdleConnections();
    return netServer.close.call(this, callback);
  },
  closeAllConnections() {
    for (const { socket } of this._httpConnections) socket.destroy();
  },
  closeIdleConnections() {
    for (const { socket, isIdle } of this._httpConnections) if (isIdle) socket.destroy();
  },
  /** @param {number} milliseconds @param {Function} [callback] */
  setTimeout(milliseconds, callback) {
    this.timeout = milliseconds;
    return callback ? this.on('timeout', callback) : this;
  },
  /** @param {unknown} error @param {string} event @param {any[]} args */
  [REJECTION](error, event, ...args) {
    if (event !== 'request') return netServer[REJECTION].call(this, error, event, ...args);
    const [, response] = args;
    if (response.headersSent || response.writableEnded) return response.destroy();
    for (const name of response.getHeaderNames()) response.removeHeader(name);
    return Object.assign(response, { statusCode: 500 }).end(STATUS_CODES[500]);
  },
};
defineMembers(Server, members);

module.exports = { Server, _connectionListener };
