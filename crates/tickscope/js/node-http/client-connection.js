// A socket while it serves one request of a client's: the response, a failure, and its return to the agent.

const { nextTick } = require('../node/async-context.js');
const { connectionReset } = require('./errors.js');
const { IncomingMessage, createParser } = require('./incoming.js');
const { HTTPParser } = require('./parser.js');

/** What an `information` event tells of a response. */
const INFORMATION = [
  'statusCode',
  'statusMessage',
  'httpVersion',
  'httpVersionMajor',
  'httpVersionMinor',
  'headers',
  'rawHeaders',
];

/** @param {any} response */
const isInformational = ({ statusCode }) => statusCode < 200 && statusCode !== 101;

class ClientConnection {
  #request;
  #socket;
  #parser;
  #listeners = Object.entries({
    data: (/** @type {Uint8Array} */ bytes) => this.#receive(bytes),
    end: () => this.#onEnd(),
    error: (/** @type {Error} */ error) => this.#onError(error),
    close: () => this.#onClose(),
    drain: () => this.#request._drained(),
    timeout: () => this.#onTimeout(),
  });

  /** @param {any} request @param {any} socket */
  constructor(request, socket) {
    this.#request = socket._httpMessage = request;
    this.#socket = request.socket = socket;
    const onHead = (/** @type {any} */ response, /** @type {boolean} */ keepsAlive) =>
      this.#onHead(response, keepsAlive);
    this.#parser = request.parser = createParser(socket, {
      type: HTTPParser.RESPONSE,
      Message: IncomingMessage,
      owner: request,
      onHead,
    });
    for (const [name, listener] of this.#listeners) socket.on(name, listener);
    request._awaitsTimeout ||= request.timeout !== undefined || Boolean(request.agent?.options?.timeout);
    request.emit('socket', socket);
  }

  /** @param {string[]} names */
  #stopListening(...names) {
    for (const [name, listener] of this.#listeners)
      if (names.includes(name)) this.#socket.removeListener(name, listener);
  }

  #stopParsing() {
    this.#stopListening('data', 'end', 'drain');
    this.#parser.free();
    this.#socket.parser = this.#request.parser = null;
  }

  /** @param {unknown} error */
  #report(error) {
    this.#socket._hadError = true;
    this.#request.emit('error', error);
  }

  /** @param {any} bytes */
  #receive(bytes) {
    const [request, socket] = [this.#request, this.#socket];
    const used = this.#parser.execute(bytes);
    const response = this.#parser.incoming;
    if (typeof used !== 'number') {
      this.#stopParsing();
      socket.destroy();
      this.#report(Object.assign(used, { rawPacket: bytes }));
    } else if (response?.upgrade) {
      this.#stopParsing();
      const event = request.method === 'CONNECT' ? 'connect' : 'upgrade';
      if (request.listenerCount(event) === 0) return void socket.destroy();
      socket.emit('agentRemove');
      this.#stopListening('close', 'error', 'timeout');
      socket._httpMessage = socket._readableState.flowing = null;
      request.emit(event, response, socket, bytes.subarray(used));
      request._close();
    } else if (response?.complete && !isInformational(response)) this.#stopParsing();
  }

  /** @type {(response: any, keepsAlive: boolean) => number} */
  #onHead(response, keepsAlive) {
    const request = this.#request;
    if (request.res) return this.#socket.destroy() && 0;
    if (isInformational(response)) {
      if (response.statusCode === 100) request.emit('continue');
      request.emit('information', Object.fromEntries(INFORMATION.map((key) => [key, response[key]])));
      return 1;
    }
    request.res = response;
    response.upgrade ||= request.method === 'CONNECT';
    if (response.upgrade) return 2;
    request.shouldKeepAlive &&= keepsAlive;
    response.req = request;
    response.on('end', () => this.#onResponseEnd());
    request.on(
      'finish',
      () => response.readableEnded && request.shouldKeepAlive && !request.destroyed && this.#free(),
    );
    if (request.aborted || !request.emit('response', response)) response._dump();
    return request.method === 'HEAD' ? 1 : 0;
  }

  #onResponseEnd() {
    const [request, socket] = [this.#request, this.#socket];
    this.#stopListening('timeout');
    if (request.shouldKeepAlive) {
      if (request.writableFinished && !request.res.aborted) this.#free();
    } else if (socket.writable) (socket.destroySoon ?? socket.end).call(socket);
  }

  #free() {
    const [request, socket] = [this.#request, this.#socket];
    if (socket.timeout) socket.setTimeout(0);
    this.#stopParsing();
    this.#stopListening('close', 'error');
    request.destroyed = true;
    request.res.socket = null;
    nextTick(() => {
      request._close();
      socket.emit('free');
    });
  }

  #onTimeout() {
    if (this.#request._awaitsTimeout) {
      this.#request._awaitsTimeout = false;
      this.#request.emit('timeout');
    }
    this.#request.res?.emit('timeout');
  }

  #onEnd() {
    if (!this.#request.res && !this.#socket._hadError) this.#report(connectionReset('socket hang up'));
    this.#parser.finish();
    this.#stopParsing();
    this.#socket.destroy();
  }

  /** @param {unknown} error */
  #onError(error) {
    this.#report(error);
    this.#parser.finish();
    this.#stopParsing();
  }

  #onClose() {
    const [request, response] = [this.#request, this.#request.res];
    request.destroyed = true;
    if (response?.readable && !response.complete) response.destroy(connectionReset('aborted'));
    else if (!response && !this.#socket._hadError) this.#report(connectionReset('socket hang up'));
    request._close();
    request.outputData.length = 0;
    this.#stopParsing();
  }
}

module.exports = { ClientConnection };
