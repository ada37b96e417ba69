// https://nodejs.org/docs/latest-v20.x/api/http.html#class-httpoutgoingmessage
// The fields with an underscore have Node's names, since middleware reads them.

const { nextTick } = require('../node/async-context.js');
const { Buffer } = require('../node/buffer.js');
const { wrongType } = require('../node/errors.js');
const { Stream, defaultMarks, defineMembers, inherit } = require('../node-stream/base.js');
const { streamError } = require('../node-stream/errors.js');
const { httpError } = require('./errors.js');
const { FIELDS, headMembers } = require('./outgoing-head.js');

/** @typedef {import('../node-stream/base.js').Callback} Callback */

/** @this {any} @param {any} [options] */
function OutgoingMessage(options) {
  Stream.call(this);
  Object.assign(this, {
    outputData: [],
    outputSize: 0,
    writable: true,
    destroyed: false,
    finished: false,
    socket: null,
    chunkedEncoding: false,
    shouldKeepAlive: true,
    useChunkedEncodingByDefault: true,
    sendDate: false,
    maxRequestsOnConnectionReached: false,
    strictContentLength: false,
    [FIELDS]: null,
    _header: null,
    _headerSent: false,
    _last: false,
    _hasBody: true,
    _contentLength: null,
    _trailer: '',
    _closed: false,
    _corked: 0,
    _needsDrain: false,
    _errored: null,
    _bodyLength: 0,
    _keepAliveTimeout: 0,
    _highWaterMark: options?.highWaterMark ?? defaultMarks.bytes,
    _rejectsBody: options?.rejectNonStandardBodyWrites ?? false,
  });
}
inherit(OutgoingMessage, Stream);

/** @type {(message: any, error: Error, callback?: Callback) => void} */
function failSoon(message, error, callback) {
  const emits = !message.destroyed;
  nextTick(() => {
    callback?.(error);
    if (emits && !message._closed) message.emit('error', error);
  });
}

/** @type {(message: any, more: number, isWhole: boolean) => void} */
function countBody(message, more, isWhole) {
  const [written, stated] = [message._bodyLength + more, message._contentLength];
  const isStrict =
    message.strictContentLength && message._hasBody && !message.chunkedEncoding && stated !== null;
  if (isStrict && (written > stated || (isWhole && written < stated)))
    throw httpError('ERR_HTTP_CONTENT_LENGTH_MISMATCH', written, stated);
  message._bodyLength = written;
}

/** @type {(message: any, chunk: any, encoding: any, callback: Callback | undefined, isLast: boolean) => boolean} */
function writeBody(message, chunk, encoding, callback, isLast) {
  if (chunk === null) throw streamError('ERR_STREAM_NULL_VALUES');
  if (typeof chunk !== 'string' && !(chunk instanceof Uint8Array))
    throw wrongType('chunk', 'of type string or an instance of Buffer or Uint8Array', chunk);
  if (message.finished || message.destroyed) {
    const code = message.finished ? 'ERR_STREAM_WRITE_AFTER_END' : 'ERR_STREAM_DESTROYED';
    failSoon(message, streamError(code, 'write'), callback);
    return false;
  }
  const length = Buffer.byteLength(chunk, encoding);
  if (!message._header) {
    if (isLast) message._contentLength = length;
    message._implicitHeader();
  }
  countBody(message, length, isLast);
  if (!message._hasBody) {
    if (message._rejectsBody) throw httpError('ERR_HTTP_BODY_NOT_ALLOWED');
    if (callback) nextTick(callback);
    return true;
  }
  const { socket } = message;
  // The writes of one tick leave together.
  if (!isLast && socket && !socket.writableCorked) {
    socket.cork();
    nextTick(() => socket.uncork());
  }
  if (!message.chunkedEncoding || length === 0) return message._send(chunk, encoding, callback);
  message._send(`${length.toString(16)}\r\n`, 'latin1');
  message._send(chunk, encoding);
  return message._send('\r\n', 'latin1', callback);
}

/** Hands the socket what was written before it was this message's. @param {any} message */
function flushOutput(message) {
  const { socket } = message;
  if (message.outputData.length === 0) return undefined;
  socket.cork();
  const results = message.outputData
    .splice(0)
    .map((/** @type {any} */ it) => socket.write(it.data, it.encoding, it.callback));
  socket.uncork();
  message.outputSize = 0;
  return results.at(-1);
}

/** @type {ThisType<any> & Record<string | symbol, any>} */
const members = {
  /** @param {unknown} chunk @param {any} [encoding] @param {Callback} [callback] */
  write(chunk, encoding, callback) {
    if (typeof encoding === 'function') [encoding, callback] = [undefined, encoding];
    const hasRoom = writeBody(this, chunk, encoding, callback, false);
    this._needsDrain ||= !hasRoom;
    return hasRoom;
  },
  /** @param {any} [chunk] @param {any} [encoding] @param {Callback} [callback] */
  end(chunk, encoding, callback) {
    if (typeof chunk === 'function') [chunk, callback] = [undefined, chunk];
    else if (typeof encoding === 'function') [encoding, callback] = [undefined, encoding];
    if (typeof callback !== 'function') callback = undefined;
    if (this.finished) {
      if (chunk) failSoon(this, streamError('ERR_STREAM_WRITE_AFTER_END'), callback);
      else if (this.writableFinished) callback?.(streamError('ERR_STREAM_ALREADY_FINISHED', 'end'));
      else if (callback) this.on('finish', callback);
      return this;
    }
    if (chunk || !this._header) this.socket?.cork();
    if (chunk) writeBody(this, chunk, encoding, undefined, true);
    else if (!this._header) {
      this._contentLength = 0;
      this._implicitHeader();
    }
    if (callback) this.once('finish', callback);
    countBody(this, 0, true);
    const { socket } = this;
    const finish = () => this.socket?._hadError || this.emit('finish');
    if (this._hasBody && this.chunkedEncoding) this._send(`0\r\n${this._trailer}\r\n`, 'latin1', finish);
    else if (!this._headerSent || this.writableLength > 0 || chunk) this._send('', 'latin1', finish);
    else nextTick(finish);
    for (let corks = socket?.writableCorked ?? 0; corks > 0; corks--) socket.uncork();
    this._corked = 0;
    this.finished = true;
    if (this.outputData.length === 0 && socket?._httpMessage === this) this.emit('prefinish');
    return this;
  },
  flushHeaders() {
    if (!this._header) this._implicitHeader();
    this._send('');
  },
  _implicitHeader() {
    throw streamError('ERR_METHOD_NOT_IMPLEMENTED', '_implicitHeader');
  },
  /** @param {string | Uint8Array} data @param {string} [encoding] @param {Callback} [callback] */
  _send(data, encoding, callback) {
    if (this._headerSent || !this._header) return this._writeRaw(data, encoding, callback);
    this._headerSent = true;
    if (typeof data === 'string' && (!encoding || encoding === 'utf8' || encoding === 'latin1'))
      return this._writeRaw(this._header + data, encoding, callback);
    this._writeRaw(this._header, 'latin1');
    return this._writeRaw(data, encoding, callback);
  },
  /** @param {string | Uint8Array} data @param {string} [encoding] @param {Callback} [callback] */
  _writeRaw(data, encoding, callback) {
    const { socket } = this;
    if (socket?.destroyed) return false;
    if (socket?._httpMessage === this && socket.writable) {
      flushOutput(this);
      return socket.write(data, encoding, callback);
    }
    this.outputData.push({ data, encoding, callback });
    this.outputSize += data.length;
    return this.outputSize < this._highWaterMark;
  },
  /** It has been given a socket. */
  _flush() {
    if (!this.socket?.writable) return;
    const hasRoom = flushOutput(this);
    if (this.finished) this.emit('prefinish');
    else if (hasRoom) this._drained();
  },
  _drained() {
    if (!this._needsDrain || this.finished) return;
    this._needsDrain = false;
    this.emit('drain');
  },
  _close() {
    if (this._closed) return;
    this.destroyed = this._closed = true;
    this.emit('close');
  },
  /** @param {unknown} [error] */
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this._errored = error;
    this._withSocket((/** @type {any} */ socket) => socket.destroy(error));
    return this;
  },
  /** @param {(socket: any) => void} steps */
  _withSocket(steps) {
    if (this.socket) steps(this.socket);
    else this.once('socket', steps);
  },
  /** @param {number} milliseconds @param {Function} [callback] */
  setTimeout(milliseconds, callback) {
    if (callback) this.on('timeout', callback);
    this._withSocket((/** @type {any} */ socket) => socket.setTimeout(milliseconds));
    return this;
  },
  cork() {
    if (this.socket) this.socket.cork();
    else this._corked++;
  },
  uncork() {
    if (this.socket) this.socket.uncork();
    else this._corked = Math.max(0, this._corked - 1);
  },
  pipe() {
    this.emit('error', streamError('ERR_STREAM_CANNOT_PIPE'));
  },
  /** @param {unknown} error */
  [Symbol.for('nodejs.rejection')](error) {
    this.destroy(error);
  },
  get connection() {
    return this.socket;
  },
  set connection(socket) {
    this.socket = socket;
  },
  get closed() {
    return this._closed;
  },
  get errored() {
    return this._errored;
  },
  get writableEnded() {
    return this.finished;
  },
  get writableFinished() {
    return this.finished && this.writableLength === 0;
  },
  get writableLength() {
    return this.outputSize + (this.socket?.writableLength ?? 0);
  },
  get writableCorked() {
    return this._corked + (this.socket?.writableCorked ?? 0);
  },
  get writableHighWaterMark() {
    return this.socket?.writableHighWaterMark ?? this._highWaterMark;
  },
  get writableNeedDrain() {
    return this._needsDrain && !this.destroyed && !this.finished;
  },
  get writableObjectMode() {
    return false;
  },
};
defineMembers(OutgoingMessage, headMembers);
defineMembers(OutgoingMessage, members);

module.exports = { OutgoingMessage };
