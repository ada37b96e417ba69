// https://nodejs.org/docs/latest-v20.x/api/http.html#class-httpserverresponse

const { recorded } = require('../node/recorded.js');
const { defineMembers, inherit } = require('../node-stream/base.js');
const { httpError } = require('./errors.js');
const { entriesOf, hasInvalidCharacter, lists } = require('./fields.js');
const { OutgoingMessage } = require('./outgoing.js');
const { FIELDS, checkUnsent, storeHead } = require('./outgoing-head.js');

/** @type {Record<number, string | undefined>} */
const STATUS_CODES = recorded('http').STATUS_CODES;

/** @this {any} @param {any} request @param {any} [options] */
function ServerResponse(request, options) {
  OutgoingMessage.call(this, options);
  Object.assign(this, { req: request, sendDate: true, _sent100: false, _expectsContinue: false });
  this._hasBody = request.method !== 'HEAD';
  if (request.httpVersionMajor < 1 || request.httpVersionMinor < 1) {
    this.useChunkedEncodingByDefault = lists(request.headers?.te, 'chunked');
    this.shouldKeepAlive = false;
  }
}
inherit(ServerResponse, OutgoingMessage);

/** @this {any} */
function onSocketClose() {
  this._httpMessage?._close();
}

/** @type {(response: any, code: number, fields: string[], callback?: Function) => void} */
function inform(response, code, fields, callback) {
  response._writeRaw(
    [`HTTP/1.1 ${code} ${STATUS_CODES[code]}`, ...fields, '', ''].join('\r\n'),
    'latin1',
    callback,
  );
}

/** @type {ThisType<any> & Record<string, any>} */
const members = {
  statusCode: 200,
  statusMessage: undefined,
  /** @param {any} status @param {any} [reason] @param {any} [headers] */
  writeHead(status, reason, headers) {
    checkUnsent(this, 'write');
    const code = status | 0;
    if (code < 100 || code > 999)
      throw httpError(
        'ERR_HTTP_INVALID_STATUS_CODE',
        Object(status) === status ? require('../console/inspect.js').inspect(status) : status,
      );
    if (typeof reason === 'string') this.statusMessage = reason;
    else
      [this.statusMessage, headers] = [
        this.statusMessage || STATUS_CODES[code] || 'unknown',
        headers ?? reason,
      ];
    this.statusCode = code;
    // As in Node, fields that are given only here are sent, and not kept.
    if (this[FIELDS]) {
      const entries = entriesOf(headers).filter(([name]) => name);
      if (Array.isArray(headers)) for (const [name] of entries) this.removeHeader(name);
      for (const [name, value] of entries)
        this[Array.isArray(headers) ? 'appendHeader' : 'setHeader'](name, value);
    }
    if (hasInvalidCharacter(this.statusMessage)) throw httpError('ERR_INVALID_CHAR', 'statusMessage');
    if (code < 200 || code === 204 || code === 304) this._hasBody = false;
    // The client may yet send the body that it was never asked for.
    if (this._expectsContinue && !this._sent100) this.shouldKeepAlive = false;
    storeHead(this, `HTTP/1.1 ${code} ${this.statusMessage}`, this[FIELDS] ? undefined : headers);
    return this;
  },
  _implicitHeader() {
    this.writeHead(this.statusCode);
  },
  /** @param {Function} [callback] */
  writeContinue(callback) {
    this._sent100 = true;
    inform(this, 100, [], callback);
  },
  /** @param {Function} [callback] */
  writeProcessing(callback) {
    inform(this, 102, [], callback);
  },
  /** @param {any} hints @param {Function} [callback] */
  writeEarlyHints(hints, callback) {
    require('../node/errors.js').checkType(hints, 'object', 'hints');
    const { link = [], ...others } = hints;
    const fields = [['Link', [link].flat().join(', ')], ...Object.entries(others)];
    if (fields[0][1])
      inform(
        this,
        103,
        fields.map((field) => field.join(': ')),
        callback,
      );
  },
  /** @param {any} socket */
  assignSocket(socket) {
    if (socket._httpMessage) throw httpError('ERR_HTTP_SOCKET_ASSIGNED');
    socket._httpMessage = this;
    this.socket = socket.on('close', onSocketClose);
    this.emit('socket', socket);
    this._flush();
  },
  /** @param {any} socket */
  detachSocket(socket) {
    socket.removeListener('close', onSocketClose);
    socket._httpMessage = this.socket = null;
  },
};
members.writeHeader = members.writeHead;
defineMembers(ServerResponse, members);

module.exports = { STATUS_CODES, ServerResponse };
