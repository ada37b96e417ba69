// https://websockets.spec.whatwg.org/#the-websocket-interface
// The server is one of this run's, or the scenario's. That takes the first protocol offered, and sends only text.

const loop = require('native:loop');
const sockets = require('native:sockets');
const { encodeUtf8, parseUrl, setUrlPart } = require('native:web');
const { hasWindow } = require('../hosts/profile.js');
const { utf8Text, viewBytes } = require('./bytes.js');
const { eventClass, member } = require('./event-class.js');
const { defineHandlers } = require('./event-handlers.js');
const { EventTarget, fire } = require('./event-target.js');
const { checkArguments, defineInterface, domException } = require('./idl.js');
const { transportFor } = require('./local-servers.js');
const { MessageEvent } = require('./message-event.js');

const [CONNECTING, OPEN, CLOSING, CLOSED] = [0, 1, 2, 3];
const [NORMAL, NO_CODE, DROPPED] = [1000, 1005, 1006];
const LONGEST_REASON = 123;

const CloseEvent = eventClass('CloseEvent', {
  code: member.number,
  reason: member.string,
  wasClean: member.boolean,
});

/** @param {string} message */
const syntaxError = (message) => domException('SyntaxError', message);

/** @param {unknown} url */
function toSocketUrl(url) {
  const parts = parseUrl(`${url}`, hasWindow ? require('./address.js').address.href : undefined);
  if (!parts || !/^(http|ws)s?:$/.test(parts.protocol) || parts.href.includes('#'))
    throw syntaxError(`The URL '${url}' is invalid for a WebSocket.`);
  return setUrlPart(parts.href, 'protocol', parts.protocol.replace('http', 'ws'));
}

/** @param {any} given */
function toProtocols(given) {
  const names = (typeof given === 'object' && given?.[Symbol.iterator] ? [...given] : [given]).map(String);
  const bad = names.find((name, index) => !/^[\w!#$%&'*+.^`|~-]+$/.test(name) || names.indexOf(name) < index);
  if (bad !== undefined) throw syntaxError(`The subprotocol '${bad}' is invalid or duplicated.`);
  return names;
}

/** @type {(data: any) => boolean} */
const isBlob = (data) => ['Blob', 'File'].includes(data?.[Symbol.toStringTag]);

/** @type {(data: any) => ArrayBuffer} */
function bytesOf(data) {
  if (isBlob(data)) return require('./blob.js').bytesOf(data);
  return viewBytes(data)?.slice().buffer ?? encodeUtf8(`${data}`);
}

/** @type {import('./local-servers.js').Transport['connect']} */
function connectToScenario(url, protocols, listener) {
  const id = sockets.connect(url, (kind, text, code) =>
    listener(kind, kind === 'open' ? (protocols[0] ?? '') : text, code),
  );
  return {
    send: (bytes) => sockets.send(id, utf8Text(bytes)),
    close: (code, reason) => sockets.close(id, code, reason),
    abandon: () => sockets.abandon(id),
  };
}

class WebSocket extends EventTarget {
  #url;
  #connection;
  #readyState = CONNECTING;
  #protocol = '';
  #binaryType = 'blob';
  /** What a task sends is gone when that task ends. */
  #sent = { turn: 0, bytes: 0 };
  #sentTooLate = 0;

  /**
   * @param {unknown} url
   * @param {unknown} [protocols]
   */
  constructor(url, protocols = []) {
    checkArguments(arguments.length, 1, 'WebSocket');
    super();
    this.#url = toSocketUrl(url);
    const connect = transportFor('WebSocket', this.#url.href)?.transport.connect ?? connectToScenario;
    this.#connection = connect(this.#url.href, toProtocols(protocols), (kind, data, code) => {
      if (kind === 'open') this.#open(`${data}`);
      else if (kind === 'message') this.#receive(data);
      else if (kind === 'close') this.#end(code, `${data}`);
      else this.#fail();
    });
  }

  get url() {
    return this.#url.href;
  }
  get readyState() {
    return this.#readyState;
  }
  get bufferedAmount() {
    return this.#sentTooLate + (this.#sent.turn === sockets.turn() ? this.#sent.bytes : 0);
  }
  get extensions() {
    return '';
  }
  get protocol() {
    return this.#protocol;
  }
  get binaryType() {
    return this.#binaryType;
  }
  set binaryType(value) {
    if (value === 'blob' || value === 'arraybuffer') this.#binaryType = value;
  }

  /** @param {unknown} data */
  send(data) {
    checkArguments(arguments.length, 1, 'send');
    if (this.#readyState === CONNECTING)
      throw domException(
        'InvalidStateError',
        "Failed to execute 'send' on 'WebSocket': Still in CONNECTING state.",
      );
    const bytes = bytesOf(data);
    if (this.#readyState !== OPEN) return void (this.#sentTooLate += bytes.byteLength);
    this.#sent = { bytes: this.bufferedAmount + bytes.byteLength, turn: sockets.turn() };
    this.#connection.send(bytes, !viewBytes(data) && !isBlob(data));
  }

  /** @type {(code?: number, reason?: string) => void} */
  close(code = undefined, reason = '') {
    const number = code === undefined ? undefined : Math.round(+code);
    if (number !== undefined && number !== NORMAL && !(number >= 3000 && number < 5000))
      throw domException(
        'InvalidAccessError',
        `The close code must be either 1000, or between 3000 and 4999.`,
      );
    if (encodeUtf8(`${reason}`).byteLength > LONGEST_REASON)
      throw syntaxError(`The close reason must not be greater than ${LONGEST_REASON} UTF-8 bytes.`);
    if (this.#readyState === OPEN) {
      this.#connection.close(number ?? (reason ? NORMAL : NO_CODE), `${reason}`);
    } else if (this.#readyState === CONNECTING) {
      this.#connection.abandon();
      const label = `failure of socket ${this.#url.pathname}${this.#url.search}`;
      loop.queueTask({ source: 'websocket', label, lane: loop.newLane() }, () => this.#fail());
    }
    this.#readyState = Math.max(this.#readyState, CLOSING);
  }

  /** @param {string | ArrayBuffer} sent */
  #receive(sent) {
    const data =
      typeof sent === 'string' || this.#binaryType !== 'blob'
        ? sent
        : new (require('./blob.js').Blob)([sent]);
    fire(this, new MessageEvent('message', { data, origin: this.#url.origin }));
  }

  /** @param {string} protocol */
  #open(protocol) {
    this.#readyState = OPEN;
    this.#protocol = protocol;
    fire(this, 'open');
  }

  #fail() {
    this.#readyState = CLOSED;
    fire(this, 'error');
    this.#end(DROPPED, '');
  }

  /** @type {(code: number, reason: string) => void} */
  #end(code, reason) {
    this.#readyState = CLOSED;
    fire(this, new CloseEvent('close', { code, reason, wasClean: code !== DROPPED }));
  }
}
defineInterface(WebSocket, { CONNECTING, OPEN, CLOSING, CLOSED });
defineHandlers(WebSocket.prototype, ['open', 'message', 'error', 'close']);

module.exports = { CloseEvent, WebSocket };
