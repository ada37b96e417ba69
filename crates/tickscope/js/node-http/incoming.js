// https://nodejs.org/docs/latest-v20.x/api/http.html#class-httpincomingmessage

const { nextTick } = require('../node/async-context.js');
const { defineMembers, inherit } = require('../node-stream/base.js');
const { watch } = require('../node-stream/finished.js');
const { Readable } = require('../node-stream/readable.js');
const { addField, pairsOf } = require('./fields.js');
const { HTTPParser, METHODS } = require('./parser.js');

/** @this {any} @param {any} socket */
function IncomingMessage(socket) {
  Readable.call(this, { highWaterMark: socket?.readableHighWaterMark });
  Object.assign(this, {
    socket,
    httpVersionMajor: null,
    httpVersionMinor: null,
    httpVersion: null,
    complete: false,
    rawHeaders: [],
    rawTrailers: [],
    joinDuplicateHeaders: false,
    aborted: false,
    upgrade: null,
    url: '',
    method: null,
    statusCode: null,
    statusMessage: null,
    client: socket,
    _consuming: false,
    _dumped: false,
  });
}
inherit(IncomingMessage, Readable);

/** @param {any} socket */
function resumeReading(socket) {
  if (socket?.readable && !socket._paused) socket.resume();
}

/** @type {ThisType<any> & Record<string, any>} */
const members = {
  get connection() {
    return this.socket;
  },
  set connection(socket) {
    this.socket = socket;
  },
  /** @param {number} milliseconds @param {Function} [callback] */
  setTimeout(milliseconds, callback) {
    if (callback) this.on('timeout', callback);
    this.socket.setTimeout(milliseconds);
    return this;
  },
  _read() {
    this._consuming = true;
    resumeReading(this.socket);
  },
  /** @param {unknown} error @param {Function} callback */
  _destroy(error, callback) {
    if (!this.readableEnded || !this.complete) {
      this.aborted = true;
      this.emit('aborted');
    }
    // An aborted message is an error only to those who listen for one.
    const done = (/** @type {unknown} */ cause) =>
      nextTick(callback, this.listenerCount('error') > 0 ? cause : null);
    if (!this.aborted || !this.socket || this.socket.destroyed) return done(error);
    this.socket.destroy(error);
    const stopWatching = watch(this.socket, {}, (failure) => {
      stopWatching();
      done(failure && failure.code !== 'ERR_STREAM_PREMATURE_CLOSE' ? failure : error);
    });
    return undefined;
  },
  /** Throws away a body that nobody reads. */
  _dump() {
    if (this._dumped) return;
    this._dumped = true;
    this.removeAllListeners('data');
    this.resume();
  },
  /** @param {string} name @param {string} value @param {Record<string, unknown>} fields */
  _addHeaderLine(name, value, fields) {
    addField(fields, name, value, this.joinDuplicateHeaders);
  },
};
defineMembers(IncomingMessage, members);

// `headers`, `headersDistinct` and the same for trailers are made on first use, and may be replaced.
for (const [name, raw] of [
  ['headers', 'rawHeaders'],
  ['trailers', 'rawTrailers'],
]) {
  for (const isDistinct of [false, true]) {
    const slot = Symbol(name);
    Object.defineProperty(IncomingMessage.prototype, isDistinct ? `${name}Distinct` : name, {
      configurable: true,
      get() {
        if (this[slot]) return this[slot];
        const fields = isDistinct ? Object.create(null) : {};
        for (const [key, value] of pairsOf(this[raw] ?? [])) {
          if (isDistinct) (fields[key.toLowerCase()] ??= []).push(value);
          else addField(fields, key, value, this.joinDuplicateHeaders);
        }
        return name === 'headers' || this.complete ? (this[slot] = fields) : fields;
      },
      set(fields) {
        this[slot] = fields;
      },
    });
  }
}

/**
 * Makes the parser for a socket, which turns its bytes into messages.
 * @param {any} socket
 * @param {object} options
 * @param {number} options.type
 * @param {any} options.Message The class.
 * @param {{ maxHeaderSize?: number, maxHeadersCount?: number, joinDuplicateHeaders?: boolean }} options.owner
 * @param {(message: any, keepsAlive: boolean) => number} options.onHead Answers as `kOnHeadersComplete` does.
 */
function createParser(socket, { type, Message, owner, onHead }) {
  /** @type {any} */
  const parser = Object.assign(new HTTPParser(), { socket, incoming: null, onIncoming: onHead });
  parser.initialize(type, {}, owner.maxHeaderSize);
  parser[HTTPParser.kOnHeadersComplete] = (/** @type {any[]} */ ...facts) => {
    const [
      httpVersionMajor,
      httpVersionMinor,
      fields,
      method,
      url = '',
      statusCode,
      statusMessage,
      upgrade,
      keepsAlive,
    ] = facts;
    const message = (parser.incoming = new Message(socket));
    Object.assign(message, { httpVersionMajor, httpVersionMinor, url, upgrade });
    message.httpVersion = `${httpVersionMajor}.${httpVersionMinor}`;
    message.rawHeaders = owner.maxHeadersCount ? fields.slice(0, 2 * owner.maxHeadersCount) : fields;
    message.joinDuplicateHeaders = Boolean(owner.joinDuplicateHeaders);
    Object.assign(
      message,
      type === HTTPParser.REQUEST ? { method: METHODS[method] } : { statusCode, statusMessage },
    );
    return parser.onIncoming(message, keepsAlive);
  };
  parser[HTTPParser.kOnHeaders] = (/** @type {string[]} */ fields) =>
    parser.incoming?.rawTrailers.push(...fields);
  parser[HTTPParser.kOnBody] = (/** @type {Uint8Array} */ bytes) => {
    if (parser.incoming && !parser.incoming._dumped && !parser.incoming.push(bytes)) socket.pause();
  };
  parser[HTTPParser.kOnMessageComplete] = () => {
    if (parser.incoming) {
      parser.incoming.complete = true;
      parser.incoming.push(null);
    }
    resumeReading(socket);
  };
  return (socket.parser = parser);
}

module.exports = { IncomingMessage, createParser };
