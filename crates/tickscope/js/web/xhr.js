const loop = require('native:loop');
const { fetch: traits } = require('../hosts/profile.js');
const { utf8Text } = require('./bytes.js');
const { defineHandlers } = require('./event-handlers.js');
const { fire } = require('./event-target.js');
const { send } = require('./fetch-request.js');
const { INTERNAL, checkArguments, defineInterface, domException } = require('./idl.js');
const { resolveUrl, toMethod } = require('./request-state.js');
const { XMLHttpRequestEventTarget, XMLHttpRequestUpload, fireProgress } = require('./xhr-events.js');

const [UNSENT, OPENED, HEADERS_RECEIVED, LOADING, DONE] = [0, 1, 2, 3, 4];
const RESPONSE_TYPES = ['', 'text', 'json', 'arraybuffer', 'blob', 'document'];

/**
 * One call of `open`, and what came of it. A listener may abort or reopen, so after each event the steps
 * check that theirs is still the present exchange.
 * @typedef {object} Exchange
 * @property {string} method
 * @property {string} url
 * @property {[string, string][]} headerList
 * @property {ArrayBuffer | null} bytes
 * @property {boolean} [uploading]
 * @property {() => void} [cancel] Present from `send` until the end.
 * @property {loop.Reply} [reply]
 * @property {unknown} [parsed] The response, if it is not text.
 */

/** @param {string} message */
const stateError = (message) => domException('InvalidStateError', message);

/** https://xhr.spec.whatwg.org/#interface-xmlhttprequest */
class XMLHttpRequest extends XMLHttpRequestEventTarget {
  #readyState = UNSENT;
  /** @type {Exchange} */
  #exchange = { method: '', url: '', headerList: [], bytes: null };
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
      throw domException('NotSupportedError', "tickscope doesn't supply synchronous XMLHttpRequest");
    /** @type {Exchange} */
    let exchange;
    try {
      exchange = { method: toMethod(method), url: resolveUrl(url), headerList: [], bytes: null };
    } catch (error) {
      throw domException('SyntaxError', /** @type {Error} */ (error).message);
    }
    this.#stop();
    this.#exchange = exchange;
    if (this.#readyState !== OPENED) this.#enter(OPENED);
  }

  /** @type {(name: string, value: string) => void} */
  setRequestHeader(name, value) {
    this.#unsent().headerList.push(...require('./headers.js').toHeaderList([[name, value]]));
  }

  /** @param {unknown} [body] */
  send(body = null) {
    const exchange = this.#unsent();
    if (body !== null && exchange.method !== 'GET' && exchange.method !== 'HEAD') {
      require('./body-init.js').setBody(exchange, body);
      exchange.uploading = true;
    }
    exchange.cancel = () => {};
    fireProgress(this, 'loadstart');
    if (exchange.uploading) fireProgress(this.#upload, 'loadstart', 0, exchange.bytes?.byteLength);
    if (!exchange.cancel) return;

    const cancel = send('XMLHttpRequest', exchange, (reply) =>
      reply ? this.#receive(reply) : this.#fail('error'),
    );
    /** @type {loop.TaskOptions} */
    const expiry = { source: 'timer', label: 'XMLHttpRequest timeout', delay: this.#timeout };
    const timer = this.#timeout ? loop.queueTask(expiry, () => this.#fail('timeout')) : undefined;
    exchange.cancel = () => {
      cancel();
      if (timer !== undefined) loop.cancelTask(timer);
    };
  }

  abort() {
    if (this.#exchange.cancel) this.#fail('abort');
    if (this.#readyState !== DONE) return;
    this.#readyState = UNSENT;
    this.#exchange.reply = undefined;
  }

  /** Bodies are always read as UTF-8. */
  overrideMimeType() {}

  get status() {
    return this.#exchange.reply?.status ?? 0;
  }
  get statusText() {
    return require('./status-text.js').statusText(this.status);
  }
  get responseURL() {
    return this.#exchange.reply?.url.split('#')[0] ?? '';
  }
  get responseText() {
    if (this.#responseType && this.#responseType !== 'text')
      throw stateError("The responseType is not 'text'.");
    const { reply } = this.#exchange;
    return reply && this.#readyState >= LOADING ? utf8Text(reply.body) : '';
  }
  get response() {
    if (!this.#responseType || this.#responseType === 'text') return this.responseText;
    const { reply } = this.#exchange;
    return reply && this.#readyState === DONE ? (this.#exchange.parsed ??= this.#parse(reply.body)) : null;
  }

  /** @param {string} name */
  getResponseHeader(name) {
    return this.#headers().get(name);
  }
  getAllResponseHeaders() {
    return Array.from(/** @type {any} */ (this.#headers()), ([name, value]) => `${name}: ${value}\r\n`).join(
      '',
    );
  }

  #headers() {
    return require('./headers.js').viewOf(this.#exchange.reply?.headers ?? [], true);
  }

  /** @param {ArrayBuffer} body */
  #parse(body) {
    if (this.#responseType === 'arraybuffer') return body;
    if (this.#responseType === 'blob') {
      return new (require('./blob.js').Blob)([body], { type: this.getResponseHeader('content-type') ?? '' });
    }
    try {
      // UNSUPPORTED: documents.
      return this.#responseType === 'json' ? JSON.parse(utf8Text(body)) : null;
    } catch {
      return null;
    }
  }

  #unsent() {
    if (this.#readyState !== OPENED || this.#exchange.cancel)
      throw stateError("The object's state must be OPENED.");
    return this.#exchange;
  }

  /** @param {number} readyState */
  #enter(readyState) {
    this.#readyState = readyState;
    fire(this, 'readystatechange');
  }

  #stop() {
    this.#exchange.cancel?.();
    this.#exchange.cancel = undefined;
  }

  /** @param {loop.Reply} reply */
  #receive(reply) {
    const exchange = this.#exchange;
    const isLive = () => exchange.cancel !== undefined;
    const size = reply.body.byteLength;
    if (exchange.uploading) {
      exchange.uploading = false;
      for (const type of ['progress', 'load', 'loadend'])
        fireProgress(this.#upload, type, exchange.bytes?.byteLength);
    }
    if (!isLive()) return;
    exchange.reply = reply;
    this.#enter(HEADERS_RECEIVED);
    if (isLive() && size) this.#enter(LOADING);
    if (isLive() && (size || traits.progressWhenEmpty)) fireProgress(this, 'progress', size);
    if (!isLive()) return;
    this.#stop();
    this.#enter(DONE);
    fireProgress(this, 'load', size);
    fireProgress(this, 'loadend', size);
  }

  /**
   * https://xhr.spec.whatwg.org/#request-error-steps
   * @param {'abort' | 'error' | 'timeout'} type
   */
  #fail(type) {
    const { uploading } = this.#exchange;
    this.#stop();
    this.#exchange.reply = undefined;
    this.#enter(DONE);
    for (const target of uploading ? [this.#upload, this] : [this]) {
      fireProgress(target, type);
      fireProgress(target, 'loadend');
    }
  }
}
defineInterface(XMLHttpRequest, { UNSENT, OPENED, HEADERS_RECEIVED, LOADING, DONE });
defineHandlers(XMLHttpRequest.prototype, ['readystatechange']);

module.exports = { XMLHttpRequest };
