const { cloneBody, headersOf, isUsed, read, streamOf } = require('./body.js');
const { INTERNAL, checkArguments, defineInterface } = require('./idl.js');
const { DEFAULTS } = require('./request-options.js');
const { states, toRequestState } = require('./request-state.js');

/** https://fetch.spec.whatwg.org/#request-class */
class Request {
  /** @type {import('./request-state.js').State} */
  #state;
  /** @type {import('./abort.js').AbortSignal | undefined} */
  #signal;

  static {
    for (const [name, fallback] of Object.entries(DEFAULTS)) {
      Object.defineProperty(this.prototype, name, {
        configurable: true,
        /** @this {Request} */
        get() {
          return this.#state.options[name] ?? fallback;
        },
      });
    }
    for (const format of ['arrayBuffer', 'blob', 'bytes', 'formData', 'json', 'text']) {
      Object.assign(this.prototype, {
        /** @this {Request} */
        [format]() {
          return read(this.#state, format);
        },
      });
    }
  }

  /**
   * @param {unknown} input
   * @param {any} [init]
   */
  constructor(input, init = undefined) {
    checkArguments(arguments.length, 1, 'Request');
    this.#state = input === INTERNAL ? init : toRequestState(input, init);
    states.set(this, this.#state);
  }

  get url() {
    return this.#state.url;
  }
  get method() {
    return this.#state.method;
  }
  get headers() {
    return headersOf(this.#state);
  }
  get signal() {
    const { signal } = this.#state;
    return (this.#signal ??= require('./abort.js').AbortSignal.any(signal ? [signal] : []));
  }
  get body() {
    return streamOf(this.#state);
  }
  get bodyUsed() {
    return isUsed(this.#state);
  }
  clone() {
    return new Request(INTERNAL, cloneBody(this.#state, 'Request'));
  }
}
defineInterface(Request);

module.exports = { Request };
