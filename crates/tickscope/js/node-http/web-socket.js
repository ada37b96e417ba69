// The client's side of the WebSocket protocol: https://www.rfc-editor.org/rfc/rfc6455

const { digest } = require('native:web');
const { Buffer } = require('../node/buffer.js');

const [CONTINUATION, TEXT, BINARY, CLOSE, PING, PONG] = [0, 1, 2, 8, 9, 10];
const [NO_CODE, DROPPED] = [1005, 1006];
const ACCEPT_SUFFIX = '258EAFA5-E914-47DA-95CA-C5AB0DC85B11';
/** Nobody else is on this wire, so the key needn't be random, and the mask is zero. */
const KEY = Buffer.alloc(16).toString('base64');

/** @type {(opcode: number, payload: Uint8Array) => Uint8Array} Section 5.2. */
function frame(opcode, payload) {
  const extra = payload.length < 126 ? 0 : payload.length < 65536 ? 2 : 8;
  const head = Buffer.alloc(2 + extra + 4);
  head[0] = 0x80 | opcode;
  head[1] = 0x80 | (extra === 0 ? payload.length : extra === 2 ? 126 : 127);
  if (extra > 0) head.writeUIntBE(payload.length, extra === 2 ? 2 : 4, Math.min(extra, 6));
  return Buffer.concat([head, payload]);
}

/** @type {(bytes: any) => { opcode: number, isFinal: boolean, payload: any, end: number } | undefined} */
function readFrame(bytes) {
  const short = bytes[1] & 0x7f;
  const start = short === 126 ? 4 : short === 127 ? 10 : 2;
  if (bytes.length < start) return undefined;
  const end = start + (start === 2 ? short : start === 4 ? bytes.readUInt16BE(2) : bytes.readUIntBE(4, 6));
  if (bytes.length < end) return undefined;
  return { opcode: bytes[0] & 0x0f, isFinal: bytes[0] >= 0x80, payload: bytes.subarray(start, end), end };
}

class Channel {
  #handshake;
  #listener;
  /** @type {any} */
  #socket;
  #unread = Buffer.alloc(0);
  /** @type {{ opcode: number, parts: Uint8Array[] }} */
  #message = { opcode: TEXT, parts: [] };
  #closing = { code: DROPPED, reason: '' };
  #hasSentClose = false;

  /** @param {any} handshake @param {import('../web/local-servers.js').SocketListener} listener */
  constructor(handshake, listener) {
    this.#handshake = handshake;
    this.#listener = listener;
    const fail = () => this.#listener('fail', '', 0);
    handshake.on('error', fail).on('response', (/** @type {any} */ response) => fail() ?? response.destroy());
    handshake.on('upgrade', (/** @type {any[]} */ ...[{ headers }, socket, rest]) => {
      const accept = Buffer.from(digest('SHA-1', Buffer.from(KEY + ACCEPT_SUFFIX))).toString('base64');
      if (headers['sec-websocket-accept'] !== accept) return fail() ?? socket.destroy();
      this.#socket = socket;
      if (rest.length > 0) socket.unshift(rest);
      socket.on('error', () => {}).on('data', (/** @type {Uint8Array} */ bytes) => this.#receive(bytes));
      socket.on('close', () => listener('close', this.#closing.reason, this.#closing.code));
      return listener('open', headers['sec-websocket-protocol'] ?? '', 0);
    });
    handshake.end();
  }

  /** @param {Uint8Array} bytes */
  #receive(bytes) {
    this.#unread = Buffer.concat([this.#unread, bytes]);
    for (let next; (next = readFrame(this.#unread));) {
      const { opcode, isFinal, payload } = next;
      this.#unread = this.#unread.subarray(next.end);
      if (opcode === PING) this.#socket.write(frame(PONG, payload));
      else if (opcode === CLOSE) {
        this.#closing = {
          code: payload.length >= 2 ? payload.readUInt16BE() : NO_CODE,
          reason: payload.toString('utf8', 2),
        };
        this.close(this.#closing.code, '');
      } else if (opcode !== PONG) {
        if (opcode !== CONTINUATION) this.#message = { opcode, parts: [] };
        this.#message.parts.push(payload);
        const whole = isFinal && Buffer.concat(this.#message.parts);
        if (whole)
          this.#listener('message', this.#message.opcode === TEXT ? whole.toString() : whole.buffer, 0);
      }
    }
  }

  /** @type {(bytes: ArrayBuffer, isText: boolean) => void} */
  send(bytes, isText) {
    this.#socket.write(frame(isText ? TEXT : BINARY, new Uint8Array(bytes)));
  }

  /** @type {(code: number, reason: string) => void} */
  close(code, reason) {
    if (this.#hasSentClose) return;
    this.#hasSentClose = true;
    const parts = code === NO_CODE ? [] : [Buffer.of(code >> 8, code), Buffer.from(reason)];
    this.#socket.write(frame(CLOSE, Buffer.concat(parts)));
  }

  abandon() {
    this.#listener = () => {};
    this.#handshake.destroy();
  }
}

/** @type {(open: (headers: object) => any, protocols: string[], listener: import('../web/local-servers.js').SocketListener) => Channel} */
function connect(open, protocols, listener) {
  const headers = {
    connection: 'upgrade',
    upgrade: 'websocket',
    'sec-websocket-key': KEY,
    'sec-websocket-version': '13',
    ...(protocols.length > 0 && { 'sec-websocket-protocol': protocols.join(', ') }),
  };
  return new Channel(open(headers), listener);
}

module.exports = { connect };
