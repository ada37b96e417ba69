// What an XMLHttpRequest has received: https://xhr.spec.whatwg.org/#response-body

const { createDecoder, decode, encodingName } = require('native:web');
const { joinBytes, utf8Text } = require('../web/bytes.js');

class Received {
  size = 0;
  /** @type {Uint8Array[]} */
  #pieces = [];
  #headerList;
  #typeHeaders;
  /** @type {unknown} */
  #parsed;

  /**
   * @param {import('../web/exchange.js').Reply} reply
   * @param {string | undefined} mimeOverride
   */
  constructor({ url, status, statusText, headers, body, download }, mimeOverride) {
    this.url = url.split('#')[0];
    this.status = status;
    this.statusText = statusText;
    this.#headerList = headers;
    this.#typeHeaders = mimeOverride
      ? [/** @type {[string, string]} */ (['content-type', mimeOverride])]
      : headers;
    this.total = download ? Number(this.headers.get('content-length')) || 0 : body.byteLength;
  }

  get headers() {
    return require('../web/headers.js').viewOf(this.#headerList, 'immutable');
  }

  /** @param {Uint8Array} piece */
  add(piece) {
    this.#pieces.push(piece);
    this.size += piece.length;
  }

  /** @param {boolean} isWhole Otherwise half a character at the end is held back. */
  text(isWhole) {
    const encoding = encodingName(this.#type()?.parameters.get('charset') ?? '') ?? 'utf-8';
    return decode(createDecoder(encoding, false), new Uint8Array(joinBytes(this.#pieces)), isWhole, false);
  }

  /** @param {string} responseType */
  parsed(responseType) {
    return (this.#parsed ??= this.#parse(responseType, joinBytes(this.#pieces)));
  }

  #type() {
    return require('../web/mime.js').mimeTypeOf(this.#typeHeaders);
  }

  /** @type {(responseType: string, bytes: ArrayBuffer) => unknown} */
  #parse(responseType, bytes) {
    if (responseType === 'arraybuffer') return bytes;
    if (responseType === 'blob')
      return new (require('../web/blob.js').Blob)([bytes], { type: this.#type()?.essence });
    if (responseType === 'document') {
      const type = this.#type()?.essence ?? 'text/xml';
      if (!/^text\/html$|[/+]xml$/.test(type)) return null;
      const parser = new (require('../dom/markup.js').DOMParser)();
      const document = /** @type {any} */ (
        parser.parseFromString(this.text(true), type === 'text/html' ? type : 'text/xml')
      );
      return document.querySelector('parsererror') ? null : document;
    }
    try {
      return JSON.parse(utf8Text(bytes));
    } catch {
      return null;
    }
  }
}

module.exports = { Received };
