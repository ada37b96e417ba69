// https://websockets.spec.whatwg.org/#the-websocket-interface
// The server is the scenario's. It takes the first protocol offered, and sends only text.

const loop = require('native:loop');
const sockets = require('native:sockets');
const { encodeUtf8, parseUrl, setUrlPart } = require('native:web');
const { hasWindow } = require('../hosts/profile.js');
const { utf8Text, viewBytes } = require('./bytes.js');
const { eventClass, member } = require('./event-class.js');
const { defineHandlers } = require('./event-handlers.js');
const { EventTarget, fire } = require('./event-target.js');
const { checkArguments, defineInterface, domException } = require('./idl.js');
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

/** @type {(data: any) => ArrayBuffer} */
function bytesOf(data) {
  const tag = data?.[Symbol.toStringTag];
  if (tag === 'Blob' || tag === 'File') return require('./blob.js').bytesOf(data);
  return viewBytes(data)?.slice().buffer ?? encodeUtf8(`${data}`);
}

class WebSocket extends EventTarget {
  #url;
  #offered;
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
    this.#offered = toProtocols(protocols);
    this.#connection = sockets.connect(this.#url.href, (kind, text, code) => {
      if (kind === 'open') this.#open();
      else if (kind === 'message')
        fire(this, new MessageEvent('message', { data: text, origin: this.#url.origin }));
      else if (kind === 'close') this.#end(code, text);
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
    sockets.send(this.#connection, utf8Text(bytes));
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
      sockets.close(this.#connection, number ?? (reason ? NORMAL : NO_CODE), `${reason}`);
    } else if (this.#readyState === CONNECTING) {
      sockets.abandon(this.#connection);
      const label = `failure of socket ${this.#url.pathname}${this.#url.search}`;
      loop.queueTask({ source: 'websocket', label, lane: loop.newLane() }, () => this.#fail());
    }
    this.#readyState = Math.max(this.#readyState, CLOSING);
  }

  #open() {
    this.#readyState = OPEN;
    this.#protocol = this.#offered[0] ?? '';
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
