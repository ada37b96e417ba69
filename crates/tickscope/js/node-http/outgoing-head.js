// The head of an outgoing message: its fields, and what they decide about its body and its connection.

const { checkType, wrongType } = require('../node/errors.js');
const { httpError } = require('./errors.js');
const { entriesOf, lists, validateHeaderName, validateHeaderValue } = require('./fields.js');

const FIELDS = Symbol('kOutHeaders');

/** @type {(message: any) => Record<string, [name: string, value: any]>} By their names in lower case. */
const fieldsOf = (message) => message[FIELDS] ?? Object.create(null);

/** @type {(message: any, verb: string) => void} */
function checkUnsent(message, verb) {
  if (message._header) throw httpError('ERR_HTTP_HEADERS_SENT', verb);
}

/** @param {any} name */
function keyOf(name) {
  checkType(name, 'string', 'name');
  return name.toLowerCase();
}

/** @type {ThisType<any> & Record<string, any>} */
const headMembers = {
  /** @param {string} name @param {unknown} value */
  setHeader(name, value) {
    checkUnsent(this, 'set');
    validateHeaderName(name);
    validateHeaderValue(name, value);
    (this[FIELDS] = fieldsOf(this))[name.toLowerCase()] = [name, value];
    return this;
  },
  /** @param {any} headers */
  setHeaders(headers) {
    checkUnsent(this, 'set');
    if (typeof headers?.get !== 'function' || typeof headers.keys !== 'function')
      throw wrongType('headers', 'an instance of Headers or Map', headers);
    for (const name of headers.keys())
      this.setHeader(name, (name === 'set-cookie' && headers.getSetCookie?.()) || headers.get(name));
    return this;
  },
  /** @param {string} name @param {unknown} value */
  appendHeader(name, value) {
    checkUnsent(this, 'append');
    validateHeaderName(name);
    validateHeaderValue(name, value);
    const field = fieldsOf(this)[name.toLowerCase()];
    if (!field) return this.setHeader(name, value);
    field[1] = [field[1], value].flat();
    return this;
  },
  /** @param {string} name */
  getHeader(name) {
    return fieldsOf(this)[keyOf(name)]?.[1];
  },
  /** @param {string} name */
  hasHeader(name) {
    return keyOf(name) in fieldsOf(this);
  },
  getHeaderNames() {
    return Object.keys(fieldsOf(this));
  },
  getRawHeaderNames() {
    return Object.values(fieldsOf(this)).map(([name]) => name);
  },
  getHeaders() {
    const entries = Object.entries(fieldsOf(this)).map(([key, [, value]]) => [key, value]);
    return Object.setPrototypeOf(Object.fromEntries(entries), null);
  },
  /** @param {string} name */
  removeHeader(name) {
    const key = keyOf(name);
    checkUnsent(this, 'remove');
    if (key === 'date') this.sendDate = false;
    (this._removed ??= new Set()).add(key);
    delete fieldsOf(this)[key];
  },
  /** @param {unknown} trailers */
  addTrailers(trailers) {
    const entries = entriesOf(trailers);
    for (const [name, value] of entries) {
      validateHeaderName(name, 'Trailer name');
      if (require('./fields.js').hasInvalidCharacter(value))
        throw httpError('ERR_INVALID_CHAR', `trailer content ["${name}"]`);
    }
    this._trailer = toLines(this, entries).map(toText).join('');
  },
  get headersSent() {
    return Boolean(this._header);
  },
};

/** @type {(message: any, entries: [string, any][]) => any[]} A list is a line for each value. */
const toLines = (message, entries) =>
  entries.flatMap(([name, value]) => {
    if (!Array.isArray(value)) return [[name, value]];
    const isJoined = name.toLowerCase() === 'cookie' || message._uniqueHeaders?.has(name.toLowerCase());
    return (isJoined && value.length > 1 ? [value.join('; ')] : value).map((it) => [name, it]);
  });

/** @type {(line: [string, unknown]) => string} */
const toText = ([name, value]) => `${name}: ${value}\r\n`;

/** @type {(message: any, hasLength: boolean, hasKeepAlive: boolean) => [string, unknown][]} */
function decideConnection(message, hasLength, hasKeepAlive) {
  if (message._removed?.has('connection')) {
    message._last = !message.shouldKeepAlive;
    return [];
  }
  const canPersist =
    message.shouldKeepAlive && (hasLength || message.useChunkedEncodingByDefault || message.agent);
  if (!canPersist) message._last = true;
  if (!canPersist || message.maxRequestsOnConnectionReached) return [['Connection', 'close']];
  if (!message._keepAliveTimeout || hasKeepAlive) return [['Connection', 'keep-alive']];
  const most = message._maxRequestsPerSocket > 0 ? `, max=${message._maxRequestsPerSocket}` : '';
  return [
    ['Connection', 'keep-alive'],
    ['Keep-Alive', `timeout=${Math.floor(message._keepAliveTimeout / 1000)}${most}`],
  ];
}

/** @type {(message: any, hasTrailers: boolean) => [string, unknown][]} For a message that doesn't say where it ends. */
function decideFraming(message, hasTrailers) {
  if (!message._hasBody) return [];
  if (message.useChunkedEncodingByDefault) {
    if (
      typeof message._contentLength === 'number' &&
      !hasTrailers &&
      !message._removed?.has('content-length')
    )
      return [['Content-Length', message._contentLength]];
    if (!message._removed?.has('transfer-encoding')) {
      message.chunkedEncoding = true;
      return [['Transfer-Encoding', 'chunked']];
    }
  }
  message._last = true;
  return [];
}

/** @type {(message: any, startLine: string, given?: unknown) => void} Without fields given, it takes those that were set. */
function storeHead(message, startLine, given) {
  const lines = toLines(message, given ? entriesOf(given) : Object.values(fieldsOf(message)));
  /** @type {Record<string, unknown>} */
  const said = Object.create(null);
  for (const [name, value] of lines) {
    validateHeaderName(name);
    validateHeaderValue(name, value);
    said[name.toLowerCase()] = value;
  }
  if ('content-length' in said) message._contentLength = Number(said['content-length']);
  if (lists(said['transfer-encoding'], 'chunked')) message.chunkedEncoding = true;
  if (lists(said.connection, 'close')) message._last = true;
  else if ('connection' in said) message.shouldKeepAlive = true;
  // Some clients would take a last chunk for a body that these can't have.
  if (message.chunkedEncoding && (message.statusCode === 204 || message.statusCode === 304))
    message.chunkedEncoding = message.shouldKeepAlive = false;

  if (message.sendDate && !('date' in said)) {
    const loop = require('native:loop');
    lines.push(['Date', new Date(loop.timeOrigin + loop.now()).toUTCString()]);
  }
  if (!('connection' in said))
    lines.push(...decideConnection(message, 'content-length' in said, 'keep-alive' in said));
  if (!('content-length' in said || 'transfer-encoding' in said))
    lines.push(...decideFraming(message, 'trailer' in said));
  if ('trailer' in said && !message.chunkedEncoding) throw httpError('ERR_HTTP_TRAILER_INVALID');
  message._header = `${startLine}\r\n${lines.map(toText).join('')}\r\n`;
  message._headerSent = false;
  if ('expect' in said) message._send('');
}

module.exports = { FIELDS, checkUnsent, headMembers, storeHead };
