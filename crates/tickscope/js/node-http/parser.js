// Cuts a connection's bytes into HTTP/1 messages: https://www.rfc-editor.org/rfc/rfc9112#name-message-body-length
// It has the interface of Node's `HTTPParser`, which nock and MSW use.

const { parseRequestHead, parseResponseHead } = require('native:node');
const { Buffer, asBuffer } = require('../node/buffer.js');
const { recorded } = require('../node/recorded.js');
const { lists, pairsOf } = require('./fields.js');

/** @type {string[]} */
const METHODS = recorded('http').METHODS;
const MAX_HEADER_SIZE = 16384;
const LINE_FEED = 10;

/** @type {Record<string, string>} A code that has a second reason has a second key, with a `+`. */
const REASONS = {
  HPE_CLOSED_CONNECTION: 'Data after `Connection: close`',
  HPE_HEADER_OVERFLOW: 'Header overflow',
  HPE_INVALID_CHUNK_SIZE: 'Invalid character in chunk size',
  HPE_INVALID_CONSTANT: 'Expected HTTP/',
  HPE_INVALID_CONTENT_LENGTH: 'Invalid character in Content-Length',
  'HPE_INVALID_CONTENT_LENGTH+': "Content-Length can't be present with Transfer-Encoding",
  HPE_INVALID_EOF_STATE: 'Invalid EOF state',
  HPE_INVALID_HEADER_TOKEN: 'Invalid header token',
  HPE_INVALID_METHOD: 'Invalid method encountered',
  HPE_INVALID_STATUS: 'Invalid response status',
  HPE_INVALID_TRANSFER_ENCODING: 'Request has invalid `Transfer-Encoding`',
  'HPE_INVALID_TRANSFER_ENCODING+': "Transfer-Encoding can't be present with Content-Length",
  HPE_INVALID_URL: 'Invalid characters in url',
  HPE_LF_EXPECTED: 'Missing expected LF after header value',
  HPE_STRICT: 'Expected LF after chunk data',
  HPE_UNEXPECTED_CONTENT_LENGTH: 'Duplicate Content-Length',
};

/** @type {(code: string, bytesParsed: number) => Error} */
const parseError = (code, bytesParsed) =>
  Object.assign(new Error(`Parse Error: ${REASONS[code]}`), {
    bytesParsed,
    code: code.replace('+', ''),
    reason: REASONS[code],
  });

class HTTPParser {
  static REQUEST = 1;
  static RESPONSE = 2;
  static kOnMessageBegin = 0;
  static kOnHeaders = 1;
  /** It may answer 1 for a message that has no body, or 2 if the rest is another protocol's. */
  static kOnHeadersComplete = 2;
  static kOnBody = 3;
  static kOnMessageComplete = 4;

  /** Makes `execute` stop after each piece of a body. `isPaused` then says that another call must follow. */
  pausesAfterBody = false;
  isPaused = false;

  #readsRequests = true;
  #maxHeaderSize = MAX_HEADER_SIZE;
  /** @type {'idle' | 'head' | 'body' | 'size' | 'chunk' | 'chunk-end' | 'trailers' | 'upgraded' | 'closed'} */
  #state = 'idle';
  /** The beginning of a head or a line. */
  #held = Buffer.alloc(0);
  /** The bytes that the body or the chunk still has. */
  #left = 0;
  /** @type {'idle' | 'upgraded' | 'closed'} */
  #afterMessage = 'idle';
  /** @type {string[]} */
  #trailers = [];

  /** @type {(type: number, resource?: unknown, maxHeaderSize?: number) => void} */
  initialize(type, _resource, maxHeaderSize) {
    this.#readsRequests = type === HTTPParser.REQUEST;
    this.#maxHeaderSize = maxHeaderSize || MAX_HEADER_SIZE;
    this.#state = 'idle';
  }

  /** @type {(bytes: any) => number | Error} How many bytes were HTTP: fewer than all only after an upgrade. */
  execute(bytes) {
    const carried = this.#held.length;
    const input =
      carried === 0 ? asBuffer(bytes) : bytes.length === 0 ? this.#held : Buffer.concat([this.#held, bytes]);
    let at = 0;
    try {
      if (this.isPaused && this.#state === 'body' && this.#left === 0) this.#complete();
      this.isPaused = false;
      while (at < input.length && this.#state !== 'upgraded' && !this.isPaused) {
        const used = this.#step(input.subarray(at));
        if (used === undefined) break;
        at += used;
      }
    } catch (code) {
      if (typeof code !== 'string' || !Object.hasOwn(REASONS, code)) throw code;
      this.#state = 'closed';
      return parseError(code, Math.max(0, at - carried));
    }
    this.#held = input.subarray(this.#state === 'upgraded' ? input.length : at);
    return this.#state === 'upgraded' ? Math.max(0, at - carried) : bytes.length;
  }

  /** The connection has ended. */
  finish() {
    if (this.#state === 'body' && this.#left === Infinity) this.#complete();
    return ['idle', 'upgraded', 'closed'].includes(this.#state)
      ? undefined
      : parseError('HPE_INVALID_EOF_STATE', 0);
  }

  free() {
    this.#state = 'upgraded';
  }

  /** @type {(hook: number, ...args: unknown[]) => unknown} */
  #tell(hook, ...args) {
    return /** @type {any} */ (this)[hook]?.(...args);
  }

  /** @type {(bytes: any) => number | undefined} How many bytes it used, unless it needs more. */
  #step(bytes) {
    const state = this.#state;
    if (state === 'idle' || state === 'closed') {
      if (bytes[0] === 13 || bytes[0] === LINE_FEED) return 1;
      if (state === 'closed') throw 'HPE_CLOSED_CONNECTION';
      this.#state = 'head';
      this.#tell(HTTPParser.kOnMessageBegin);
      return 0;
    }
    if (state === 'head') return this.#readHead(bytes);
    if (state === 'body' || state === 'chunk') {
      const piece = bytes.subarray(0, Math.min(this.#left, bytes.length));
      this.#left -= piece.length;
      if (this.#left === 0 && state === 'chunk') this.#state = 'chunk-end';
      this.#tell(HTTPParser.kOnBody, piece);
      this.isPaused = this.pausesAfterBody;
      if (this.#left === 0 && state === 'body' && !this.isPaused) this.#complete();
      return piece.length;
    }
    const end = bytes.subarray(0, this.#maxHeaderSize).indexOf(LINE_FEED);
    if (end < 0 && bytes.length >= this.#maxHeaderSize) throw 'HPE_HEADER_OVERFLOW';
    if (end < 0) return undefined;
    if (bytes[end - 1] !== 13) throw 'HPE_INVALID_CHUNK_SIZE';
    this.#readLine(bytes.toString('latin1', 0, end - 1));
    return end + 1;
  }

  /** @param {string} line One of a chunked body's. */
  #readLine(line) {
    if (this.#state === 'chunk-end') {
      if (line) throw 'HPE_STRICT';
      this.#state = 'size';
    } else if (this.#state === 'size') {
      if (!/^[\da-f]{1,13}(;.*)?$/i.test(line)) throw 'HPE_INVALID_CHUNK_SIZE';
      this.#left = parseInt(line, 16);
      this.#state = this.#left > 0 ? 'chunk' : 'trailers';
    } else if (line) {
      const colon = line.indexOf(':');
      if (colon < 1) throw 'HPE_INVALID_HEADER_TOKEN';
      this.#trailers.push(line.slice(0, colon), line.slice(colon + 1).trim());
    } else {
      if (this.#trailers.length > 0) this.#tell(HTTPParser.kOnHeaders, this.#trailers.splice(0), '');
      this.#complete();
    }
  }

  /** @param {any} bytes */
  #readHead(bytes) {
    const isRequest = this.#readsRequests;
    if (/\r[^\n]/.test(bytes.toString('latin1', 0, this.#maxHeaderSize).split('\r\n\r\n', 1)[0]))
      throw 'HPE_LF_EXPECTED';
    const head = (isRequest ? parseRequestHead : parseResponseHead)(bytes.subarray(0, this.#maxHeaderSize));
    if (!head && bytes.length > this.#maxHeaderSize) throw 'HPE_HEADER_OVERFLOW';
    const [word] = head || !isRequest ? [''] : bytes.toString('latin1', 0, 20).split(' ');
    if (!METHODS.some((known) => known.startsWith(word))) throw 'HPE_INVALID_METHOD';
    if (!head) return undefined;
    const { minorVersion, rawHeaders, url, statusCode = 0, statusMessage } = head;
    const method = isRequest ? METHODS.indexOf(`${head.method}`) : undefined;
    if (method === -1) throw 'HPE_INVALID_METHOD';

    const fields = pairsOf(rawHeaders);
    const field = (/** @type {string} */ wanted) =>
      fields.filter(([name]) => name.toLowerCase() === wanted).map(([, value]) => value);
    const [lengths, codings, options] = [
      field('content-length'),
      field('transfer-encoding'),
      field('connection'),
    ];
    if (lengths.length > 1) throw 'HPE_UNEXPECTED_CONTENT_LENGTH';
    if (lengths.length > 0 && codings.length > 0) {
      const [first] = rawHeaders.filter((it) => /^(content-length|transfer-encoding)$/i.test(it));
      throw /^c/i.test(first) ? 'HPE_INVALID_TRANSFER_ENCODING+' : 'HPE_INVALID_CONTENT_LENGTH+';
    }
    if (lengths.length > 0 && !/^\d+$/.test(lengths[0])) throw 'HPE_INVALID_CONTENT_LENGTH';
    const isChunked = /(^|[\s,])chunked$/i.test(codings.join());
    if (isRequest && codings.length > 0 && !isChunked) throw 'HPE_INVALID_TRANSFER_ENCODING';

    const isBodiless = !isRequest && (statusCode < 200 || statusCode === 204 || statusCode === 304);
    const length = isBodiless ? 0 : lengths.length > 0 ? Number(lengths[0]) : isRequest ? 0 : Infinity;
    const persists = minorVersion === 1 ? !lists(options, 'close') : lists(options, 'keep-alive');
    const keepsAlive = persists && (isChunked || length < Infinity);
    const asksToUpgrade = field('upgrade').length > 0 && lists(options, 'upgrade');
    const upgrades = (asksToUpgrade && (isRequest || statusCode === 101)) || head.method === 'CONNECT';
    const facts = [1, minorVersion, rawHeaders, method, url, statusCode, statusMessage, upgrades, keepsAlive];
    const answer = this.#tell(HTTPParser.kOnHeadersComplete, ...facts);

    if (this.#state !== 'head') return head.length;
    this.#afterMessage = answer === 2 ? 'upgraded' : persists || statusCode === 100 ? 'idle' : 'closed';
    this.#left = length;
    this.#state = isChunked ? 'size' : 'body';
    if (answer === 1 || answer === 2 || isBodiless || (!isChunked && length === 0)) this.#complete();
    return head.length;
  }

  #complete() {
    if (this.#state !== 'upgraded') this.#state = this.#afterMessage;
    this.#tell(HTTPParser.kOnMessageComplete);
  }
}

module.exports = { HTTPParser, MAX_HEADER_SIZE, METHODS };
