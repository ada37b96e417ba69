// https://nodejs.org/docs/latest-v20.x/api/http.html#class-httpclientrequest

const { inPresentContext, nextTick } = require('../node/async-context.js');
const { Buffer } = require('../node/buffer.js');
const { checkInteger, checkType, wrongType } = require('../node/errors.js');
const { checkDuration } = require('../node-net/socket.js');
const { addAbortSignal, defineMembers, inherit } = require('../node-stream/base.js');
const agents = require('./agent.js');
const { ClientConnection } = require('./client-connection.js');
const { connectionReset, httpError } = require('./errors.js');
const { isToken } = require('./fields.js');
const { OutgoingMessage } = require('./outgoing.js');
const { checkUnsent, storeHead } = require('./outgoing-head.js');

const BODILESS_METHODS = ['GET', 'HEAD', 'DELETE', 'OPTIONS', 'TRACE', 'CONNECT'];

/** @type {(args: any[]) => [options: any, callback: Function | undefined]} A URL, options and a callback, each optional. */
function toOptions(args) {
  const callback = args.find((it) => typeof it === 'function');
  const [first, second] = args.filter((it) => typeof it !== 'function');
  const isUrl = typeof first === 'string' || (first?.href && first.protocol && first.path === undefined);
  if (!isUrl) return [{ ...first }, callback];
  const { URL, urlToHttpOptions } = require('../node/url.js');
  return [{ ...urlToHttpOptions(typeof first === 'string' ? new URL(first) : first), ...second }, callback];
}

/** @param {any} options */
function agentFor({ agent, createConnection, _defaultAgent = agents.globalAgent }) {
  if (agent === false) return new _defaultAgent.constructor();
  if (agent === undefined || agent === null)
    return typeof createConnection === 'function' ? undefined : _defaultAgent;
  if (typeof agent.addRequest === 'function') return agent;
  throw wrongType('options.agent', 'one of Agent-like Object, undefined, or false', agent);
}

/** @type {(request: any, options: any, defaultPort: number) => void} */
function setFields(request, { headers, host, port, auth, setHost = true }, defaultPort) {
  if (Array.isArray(headers))
    return storeHead(request, `${request.method} ${request.path} HTTP/1.1`, headers);
  for (const [name, value] of Object.entries(headers ?? {})) request.setHeader(name, value);
  if (setHost && !request.getHeader('host')) {
    const name = /^[^[].*:.*:|^::/.test(host) ? `[${host}]` : host;
    request.setHeader('Host', +port === defaultPort ? name : `${name}:${port}`);
  }
  if (auth && !request.getHeader('authorization'))
    request.setHeader('Authorization', `Basic ${Buffer.from(auth).toString('base64')}`);
  if (request.getHeader('expect')) request._implicitHeader();
}

/** @type {(request: any, options: any) => void} */
function connectWithoutAgent(request, options) {
  let isAnswered = false;
  /** @type {(error: unknown, socket?: unknown) => void} */
  const created = (error, socket) => {
    if (isAnswered) return;
    isAnswered = true;
    if (error) nextTick(() => request.emit('error', error));
    else request.onSocket(socket);
  };
  try {
    const socket = options.createConnection({ ...options, path: options.socketPath }, created);
    if (socket) created(null, socket);
  } catch (error) {
    created(error);
  }
}

/** @this {any} @param {any[]} args */
function ClientRequest(...args) {
  const [{ signal, ...options }, callback] = toOptions(args);
  OutgoingMessage.call(this, options);
  const agent = agentFor(options);
  const standard = (options._defaultAgent ?? agents.globalAgent).protocol;
  const [protocol, expected] = [options.protocol || standard, agent?.protocol || standard];
  if (options.path && /[^\u0021-\u00ff]/.test(options.path)) throw httpError('ERR_UNESCAPED_CHARACTERS');
  if (protocol !== expected) throw httpError('ERR_INVALID_PROTOCOL', protocol, expected);
  for (const name of ['hostname', 'host']) {
    if (typeof (options[name] ?? '') !== 'string')
      throw wrongType(`options.${name}`, 'of type string or one of undefined or null', options[name]);
  }
  checkType(options.method ?? '', 'string', 'options.method');
  if (options.method && !isToken(options.method))
    throw httpError('ERR_INVALID_HTTP_TOKEN', 'Method', options.method);
  checkType(options.insecureHTTPParser ?? false, 'boolean', 'options.insecureHTTPParser');
  if (options.headers?.host !== undefined) checkType(options.headers.host, 'string', 'options.headers.host');
  if (options.maxHeaderSize !== undefined) checkInteger(options.maxHeaderSize, 'maxHeaderSize');

  const defaultPort = options.defaultPort || agent?.defaultPort;
  options.port ||= defaultPort || 80;
  options.host = options.hostname || options.host || 'localhost';
  const { host, socketPath, maxHeaderSize, joinDuplicateHeaders } = options;
  const method = (options.method || 'GET').toUpperCase();
  const persists = Boolean(agent && (agent.keepAlive || Number.isFinite(agent.maxSockets)));
  Object.assign(this, {
    agent,
    socketPath,
    method,
    maxHeaderSize,
    joinDuplicateHeaders,
    path: options.path || '/',
    host,
    protocol,
    res: null,
    aborted: false,
    reusedSocket: false,
    maxHeadersCount: null,
    parser: null,
    useChunkedEncodingByDefault: !BODILESS_METHODS.includes(method),
    shouldKeepAlive: persists,
    _last: !persists,
    _uniqueHeaders: new Set(options.uniqueHeaders?.map((/** @type {string} */ name) => name.toLowerCase())),
  });
  if (options.setDefaultHeaders === false) {
    options.setHost ??= false;
    this._removed = new Set(['connection', 'content-length', 'transfer-encoding']);
  }
  if (options.timeout !== undefined) this.timeout = checkDuration(options.timeout, 'timeout');
  if (signal) addAbortSignal(signal, this);
  if (callback) this.once('response', callback);
  setFields(this, options, defaultPort);
  this._takeSocket = inPresentContext(takeSocket);
  if (agent) agent.addRequest(this, options);
  else connectWithoutAgent(this, options);
}
inherit(ClientRequest, OutgoingMessage);

/** @type {(request: any, socket: any, error: unknown) => void} */
function takeSocket(request, socket, error) {
  if (!request.destroyed && !error) {
    void new ClientConnection(request, socket);
    return request._flush();
  }
  request.destroyed = true;
  if (request.agent && socket && !socket.destroyed && !error) socket.emit('free');
  else socket?.destroy();
  const cause =
    error ?? request._errored ?? (request.aborted ? undefined : connectionReset('socket hang up'));
  if (cause) request.emit('error', cause);
  request._close();
}

/** @type {(request: any, steps: (socket: any) => void) => void} */
const onceConnected = (request, steps) =>
  request._withSocket((/** @type {any} */ socket) =>
    socket.connecting ? socket.once('connect', () => steps(socket)) : steps(socket),
  );

/** @type {ThisType<any> & Record<string, any>} */
const members = {
  _implicitHeader() {
    checkUnsent(this, 'render');
    storeHead(this, `${this.method} ${this.path} HTTP/1.1`);
  },
  /** @param {any} socket @param {unknown} [error] */
  onSocket(socket, error) {
    /** @param {unknown} early What goes wrong before the request has the socket. */
    const keep = (early) => void (error ??= early);
    socket?.on('error', keep);
    nextTick(() => (this._takeSocket ?? takeSocket)(this, socket?.removeListener('error', keep), error));
  },
  abort() {
    if (!this.aborted) nextTick(() => this.emit('abort'));
    this.aborted = true;
    this.destroy();
  },
  /** @param {unknown} [error] */
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this._errored = error;
    this.res?._dump();
    this.socket?.destroy(error);
    return this;
  },
  /** @param {number} milliseconds @param {Function} [callback] */
  setTimeout(milliseconds, callback) {
    if (this.res?.readableEnded) return this;
    checkDuration(milliseconds, 'msecs');
    this._awaitsTimeout = true;
    if (callback) this.once('timeout', callback);
    onceConnected(this, (socket) => socket.setTimeout(milliseconds));
    return this;
  },
  /** @param {Function} [callback] */
  clearTimeout(callback) {
    this.setTimeout(0, callback);
  },
  /** @param {unknown[]} args */
  setNoDelay(...args) {
    onceConnected(this, (socket) => socket.setNoDelay(...args));
  },
  /** @param {unknown[]} args */
  setSocketKeepAlive(...args) {
    onceConnected(this, (socket) => socket.setKeepAlive(...args));
  },
};
defineMembers(ClientRequest, members);

module.exports = { ClientRequest, toOptions };
