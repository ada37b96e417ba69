// One connection of an HTTP server: its requests in turn, their responses in the same order, and its time limits.

const loop = require('native:loop');
const { nextTick } = require('../node/async-context.js');
const timers = require('../node/timer-handles.js');
const { afterTicks } = require('../node-net/socket.js');
const { connectionReset, httpError } = require('./errors.js');
const { lists } = require('./fields.js');
const { createParser } = require('./incoming.js');
const { HTTPParser } = require('./parser.js');
const { STATUS_CODES } = require('./server-response.js');

/** The server waits this much longer than it tells its clients. */
const KEEP_ALIVE_GRACE = 1000;
/** @type {Record<string, number | undefined>} */
const STATUS_OF_ERROR = { HPE_HEADER_OVERFLOW: 431, ERR_HTTP_REQUEST_TIMEOUT: 408 };

function refuseEncoding() {
  throw httpError('ERR_HTTP_SOCKET_ENCODING');
}

class ServerConnection {
  #server;
  #parser;
  /** @type {any[]} The requests whose responses haven't finished. */
  #requests = [];
  /** @type {any[]} The responses that wait for the socket. */
  #waiting = [];
  #count = 0;
  #isKeptAlive = false;
  /** @type {number | undefined} When the request that is still arriving began. A new connection counts as one. */
  #began = loop.now();
  /** @type {ReturnType<typeof timers.setTimeout> | undefined} */
  #deadline;
  #listeners = Object.entries({
    data: (/** @type {Uint8Array} */ bytes) => this.#receive(bytes),
    end: () => this.#onEnd(),
    error: (/** @type {Error} */ error) => this.#fail(error),
    close: () => this.#onClose(),
    drain: () => this.socket._httpMessage?._drained(),
    timeout: () => this.#onTimeout(),
  });

  /** @param {any} server @param {any} socket */
  constructor(server, socket) {
    this.#server = socket.server = server;
    this.socket = socket;
    const onHead = (/** @type {any} */ request, /** @type {boolean} */ keepsAlive) =>
      this.#onHead(request, keepsAlive);
    this.#parser = createParser(socket, {
      type: HTTPParser.REQUEST,
      Message: server._IncomingMessage,
      owner: server,
      onHead,
    });
    // Node's parser reads a server's socket itself, and ticks run after each piece of a body.
    this.#parser.pausesAfterBody = true;
    this.#parser[HTTPParser.kOnMessageBegin] = () => {
      this.#began = loop.now();
      this.#parser.incoming = null;
    };
    socket.setEncoding = refuseEncoding;
    if (server.timeout) socket.setTimeout?.(server.timeout);
    for (const [name, listener] of this.#listeners) socket.on(name, listener);
    server._httpConnections.add(this);
    this.#watchDeadline();
  }

  get isIdle() {
    return this.#began === undefined && (this.socket._httpMessage?.finished ?? true);
  }

  /** Node looks for slow requests at intervals, and so ends one at the first look after its limit. */
  #watchDeadline() {
    const { headersTimeout, requestTimeout, connectionsCheckingInterval: interval, listening } = this.#server;
    this.#deadline?.close();
    const limit = (!this.#parser.incoming && headersTimeout) || requestTimeout;
    if (this.#began === undefined || !limit || !listening) return;
    const wait = Math.ceil((this.#began + limit) / interval) * interval - loop.now();
    this.#deadline = timers.setDeadline("the server's limit on a slow request", wait, () =>
      this.#fail(httpError('ERR_HTTP_REQUEST_TIMEOUT')),
    );
  }

  /** @param {any} bytes */
  #receive(bytes) {
    const used = this.#parser.execute(bytes);
    if (this.#parser.isPaused) return afterTicks(this.socket, () => this.#receive(bytes.subarray(0, 0)));
    const request = this.#parser.incoming;
    if (request?.complete) this.#began = undefined;
    this.#watchDeadline();
    if (typeof used !== 'number') return this.#fail(Object.assign(used, { rawPacket: bytes }));
    if (!request?.upgrade) return;
    this.#release();
    for (const [name, listener] of this.#listeners) this.socket.removeListener(name, listener);
    delete this.socket.setEncoding;
    this.socket._readableState.flowing = null;
    const event = request.method === 'CONNECT' ? 'connect' : 'upgrade';
    if (!this.#server.emit(event, request, this.socket, bytes.subarray(used))) this.socket.destroy();
  }

  /** @type {(request: any, keepsAlive: boolean) => number} */
  #onHead(request, keepsAlive) {
    const [server, socket] = [this.#server, this.socket];
    if (this.#isKeptAlive) socket.setTimeout(server.timeout || 0);
    this.#isKeptAlive = false;
    request.upgrade &&= request.method === 'CONNECT' || server.listenerCount('upgrade') > 0;
    if (request.upgrade) return 2;

    const { keepAliveTimeout, maxRequestsPerSocket, rejectNonStandardBodyWrites } = server;
    const options = { highWaterMark: socket.writableHighWaterMark, rejectNonStandardBodyWrites };
    const response = Object.assign(new server._ServerResponse(request, options), {
      shouldKeepAlive: keepsAlive,
      _keepAliveTimeout: keepAliveTimeout,
      _maxRequestsPerSocket: maxRequestsPerSocket,
      _uniqueHeaders: server._uniqueHeaders,
    });
    this.#requests.push(request);
    if (socket._httpMessage) this.#waiting.push(response);
    else response.assignSocket(socket);
    response.on('finish', () => this.#onFinish(request, response));
    this.#dispatch(request, response);
    return 0;
  }

  /** @type {(request: any, response: any) => unknown} */
  #dispatch(request, response) {
    const server = this.#server;
    if (request.httpVersion !== '1.1') return server.emit('request', request, response);
    const { host, expect } = request.headers;
    if (server.requireHostHeader && host === undefined)
      return response.writeHead(400, ['Connection', 'close']).end();
    if (server.maxRequestsPerSocket > 0) {
      response.maxRequestsOnConnectionReached = ++this.#count >= server.maxRequestsPerSocket;
      if (this.#count > server.maxRequestsPerSocket) {
        server.emit('dropRequest', request, this.socket);
        return response.writeHead(503).end();
      }
    }
    if (lists(expect, '100-continue')) {
      response._expectsContinue = true;
      if (server.emit('checkContinue', request, response)) return undefined;
      response.writeContinue();
    } else if (expect !== undefined) {
      return server.emit('checkExpectation', request, response) || response.writeHead(417).end();
    }
    return server.emit('request', request, response);
  }

  /** @type {(request: any, response: any) => void} */
  #onFinish(request, response) {
    const [{ keepAliveTimeout }, socket] = [this.#server, this.socket];
    this.#requests.shift();
    if (!request._consuming && !request.readableDidRead) request._dump();
    response.detachSocket(socket);
    nextTick(() => response._close());
    if (response._last) (socket.destroySoon ?? socket.end).call(socket);
    else if (this.#waiting.length > 0) this.#waiting.shift().assignSocket(socket);
    else if (keepAliveTimeout && socket.setTimeout) {
      socket.setTimeout(keepAliveTimeout + KEEP_ALIVE_GRACE);
      this.#isKeptAlive = true;
    }
  }

  #onEnd() {
    const error = this.#parser.finish();
    const last = this.#waiting.at(-1) ?? this.socket._httpMessage;
    if (error) this.#fail(error);
    else if (this.#server.httpAllowHalfOpen && last) last._last = true;
    else this.socket.end();
  }

  #onTimeout() {
    const { socket } = this;
    const request = this.#parser.incoming;
    const listeners = [request?.complete ? undefined : request, socket._httpMessage, this.#server];
    if (!listeners.map((it) => it?.emit('timeout', socket)).includes(true)) socket.destroy();
  }

  /** @param {any} error */
  #fail(error) {
    const { socket } = this;
    if (socket.destroyed && error === this.failure) return;
    this.failure = error;
    if (this.#server.emit('clientError', error, socket)) return;
    const status = STATUS_OF_ERROR[error.code] ?? 400;
    if (socket.writable && !socket._httpMessage?._headerSent)
      socket.write(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);
    socket.destroy(error);
  }

  #onClose() {
    for (const request of this.#requests.splice(0)) request.destroy(connectionReset('aborted'));
    this.#release();
  }

  #release() {
    this.#deadline?.close();
    this.#parser.free();
    this.socket.parser = null;
    this.#server._httpConnections.delete(this);
  }
}

module.exports = { ServerConnection };
