const { defineHandlers } = require('../web/event-handlers.js');
const { fire } = require('../web/event-target.js');
const { INTERNAL, checkArguments, defineInterface, domException } = require('../web/idl.js');
const { resolveUrl, toMethod } = require('../web/request-state.js');
const { XMLHttpRequestEventTarget, XMLHttpRequestUpload } = require('../web/xhr-events.js');
const { STATES, Transfer } = require('./xhr-transfer.js');

const { UNSENT, OPENED, LOADING, DONE } = STATES;
const RESPONSE_TYPES = ['', 'text', 'json', 'arraybuffer', 'blob', 'document'];

/** @param {string} message */
const stateError = (message) => domException('InvalidStateError', message);

/** https://xhr.spec.whatwg.org/#interface-xmlhttprequest */
class XMLHttpRequest extends XMLHttpRequestEventTarget {
  #readyState = UNSENT;
  /** @type {import('../web/exchange.js').Outgoing} */
  #request = { method: '', url: '', headerList: [], bytes: null };
  /** @type {InstanceType<typeof Transfer> | undefined} Present from `send` until the next `open`. */
  #transfer;
  /** @type {string | undefined} */
  #mimeOverride;
  #upload = new XMLHttpRequestUpload(INTERNAL);
  #responseType = '';
  #timeout = 0;
  #withCredentials = false;

  constructor() {
    super(INTERNAL);
  }

  get readyState() {
    return this.#readyState;
  }
  get upload() {
    return this.#upload;
  }
  get timeout() {
    return this.#timeout;
  }
  set timeout(value) {
    this.#timeout = value >>> 0;
    this.#transfer?.limitTo(this.#timeout);
  }
  get withCredentials() {
    return this.#withCredentials;
  }
  set withCredentials(value) {
    this.#withCredentials = !!value;
  }
  get responseType() {
    return this.#responseType;
  }
  set responseType(value) {
    if (this.#readyState >= LOADING) throw stateError('The response is already loading.');
    if (RESPONSE_TYPES.includes(value)) this.#responseType = value;
  }

  /**
   * @param {string} method
   * @param {string} url
   */
  open(method, url, isAsync = true) {
    checkArguments(arguments.length, 2, 'open');
    // UNSUPPORTED: synchronous requests.
    if (!isAsync)
      throw domException(
        'NotSupportedError',
        require('../hosts/lacking.js').lacking('synchronous XMLHttpRequest'),
      );
    try {
      this.#request = { method: toMethod(method), url: resolveUrl(url), headerList: [], bytes: null };
    } catch (error) {
      throw domException('SyntaxError', /** @type {Error} */ (error).message);
    }
    this.#transfer?.stop();
    this.#transfer = undefined;
    if (this.#readyState !== OPENED) this.#enter(OPENED);
  }

  /** @type {(name: string, value: string) => void} */
  setRequestHeader(name, value) {
    const { headerList } = this.#unsent();
    try {
      headerList.push(...require('../web/headers.js').toHeaderList([[name, value]], 'request'));
    } catch (error) {
      throw domException('SyntaxError', /** @type {Error} */ (error).message);
    }
  }

  /** @param {unknown} [body] */
  send(body = null) {
    const request = this.#unsent();
    if (body !== null && request.method !== 'GET' && request.method !== 'HEAD')
      require('../web/body-init.js').setBody(request, body);
    const owner = {
      target: this,
      upload: this.#upload,
      enter: (/** @type {number} */ state) => this.#enter(state),
      mimeOverride: () => this.#mimeOverride,
    };
    const transfer = (this.#transfer = new Transfer(owner, request));
    transfer.start();
    transfer.limitTo(this.#timeout);
  }

  abort() {
    if (this.#transfer?.isLive) this.#transfer.fail('abort');
    if (this.#readyState !== DONE) return;
    this.#readyState = UNSENT;
    this.#transfer = undefined;
  }

  /** @param {string} type */
  overrideMimeType(type) {
    if (this.#readyState >= LOADING) throw stateError('The response is already loading.');
    this.#mimeOverride = `${type}`;
  }

  get status() {
    return this.#transfer?.received?.status ?? 0;
  }
  get statusText() {
    const received = this.#transfer?.received;
    return received?.statusText ?? require('../web/status-text.js').statusText(received?.status ?? 0);
  }
  get responseURL() {
    return this.#transfer?.received?.url ?? '';
  }
  get responseText() {
    if (this.#responseType && this.#responseType !== 'text')
      throw stateError("The responseType is not 'text'.");
    return this.#text();
  }
  get responseXML() {
    if (this.#responseType === 'document') return this.response;
    if (this.#responseType) throw stateError("The responseType is not 'document'.");
    const isHtml = /^text\/html/i.test(this.getResponseHeader('content-type') ?? '');
    return this.#readyState === DONE && !isHtml
      ? (this.#transfer?.received?.parsed('document') ?? null)
      : null;
  }
  get response() {
    if (!this.#responseType || this.#responseType === 'text') return this.#text();
    return this.#readyState === DONE ? (this.#transfer?.received?.parsed(this.#responseType) ?? null) : null;
  }

  /** @param {string} name */
  getResponseHeader(name) {
    return this.#transfer?.received?.headers.get(name) ?? null;
  }
  getAllResponseHeaders() {
    const headers = /** @type {Iterable<[string, string]>} */ (this.#transfer?.received?.headers ?? []);
    return Array.from(headers, ([name, value]) => `${name}: ${value}\r\n`).join('');
  }

  #text() {
    return this.#transfer?.received?.text(this.#readyState === DONE) ?? '';
  }

  #unsent() {
    if (this.#readyState !== OPENED || this.#transfer) throw stateError("The object's state must be OPENED.");
    return this.#request;
  }

  /** @param {number} readyState */
  #enter(readyState) {
    this.#readyState = readyState;
    fire(this, 'readystatechange');
  }
}
defineInterface(XMLHttpRequest, STATES);
defineHandlers(XMLHttpRequest.prototype, ['readystatechange']);

module.exports = { XMLHttpRequest };
