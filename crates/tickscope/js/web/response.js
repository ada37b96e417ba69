// Kept small, as fetch.js is: whatever a program does with a response is loaded when it does it.

const loop = require('native:loop');
const { defineInterface } = require('./interface.js');

const FETCHED = Symbol();
const more = () => require('./response-parts.js');

class Response {
  /** @type {import('./response-parts.js').State} */
  #state;

  constructor(/** @type {any} */ body = null, /** @type {any} */ init = undefined) {
    this.#state = body === FETCHED ? init : more().construct(body, init);
  }

  static error = () => adopt(more().error());
  static json = (/** @type {any[]} */ ...args) => adopt(more().json(args[0], args[1]));
  static redirect = (/** @type {any[]} */ ...args) => adopt(more().redirect(args[0], args[1]));

  get status() {
    return this.#state.status;
  }
  get ok() {
    return this.#state.status >= 200 && this.#state.status < 300;
  }
  clone() {
    return adopt(more().clone(this.#state));
  }

  static {
    /** @type {(name: string, descriptor: PropertyDescriptor) => void} */
    const define = (name, descriptor) =>
      void Object.defineProperty(this.prototype, name, { configurable: true, ...descriptor });
    for (const name of ['type', 'url', 'redirected', 'statusText', 'headers', 'body', 'bodyUsed']) {
      define(name, {
        /** @this {Response} */
        get() {
          return more().getters[name](this.#state);
        },
      });
    }
    for (const name of ['arrayBuffer', 'blob', 'bytes', 'formData', 'json', 'text']) {
      define(name, {
        writable: true,
        /** @this {Response} */
        value() {
          return require('./body.js').read(this.#state, name);
        },
      });
    }
  }
}
defineInterface(Response);

/** @param {object} state */
const adopt = (state) => new Response(FETCHED, state);

/** @type {(reply: import('./exchange.js').Reply, fetchSignal?: import('./abort.js').AbortSignal) => Response} */
function fromReply({ headers, body, download, ...head }, fetchSignal) {
  const stream = download && require('./body-stream.js').downloadStream(download, fetchSignal);
  const bytes = stream || head.type === 'opaqueredirect' ? null : body;
  return adopt({ ...head, headerList: headers, bytes, stream, arrived: loop.now(), fetchSignal });
}

module.exports = { Response, fromReply };
