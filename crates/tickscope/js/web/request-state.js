// What `new Request(input, init)` and `fetch(input, init)` make of their arguments.

const { parseUrl } = require('native:web');
const { hasWindow } = require('../hosts/profile.js');

/**
 * @typedef {import('./body.js').Body & {
 *   url: string, method: string, signal?: import('./abort.js').AbortSignal, options: Record<string, unknown>
 * }} State
 */

const STANDARD_METHODS = ['DELETE', 'GET', 'HEAD', 'OPTIONS', 'POST', 'PUT'];
const FORBIDDEN_METHODS = ['CONNECT', 'TRACE', 'TRACK'];

/** @param {unknown} input */
function resolveUrl(input) {
  const base = hasWindow ? require('./address.js').address.href : undefined;
  const url = parseUrl(`${input}`, base);
  if (!url) throw new TypeError(`Failed to parse URL from ${input}`);
  return url.href;
}

/** @param {unknown} name */
function toMethod(name) {
  const upper = `${name}`.toUpperCase();
  if (STANDARD_METHODS.includes(upper)) return upper;
  if (/^[\w-]+$/.test(upper) && !FORBIDDEN_METHODS.includes(upper)) return `${name}`;
  throw new TypeError(`'${name}' is not a valid HTTP method.`);
}

/**
 * https://fetch.spec.whatwg.org/#dom-request
 * @param {any} input
 * @param {any} init
 * @returns {State}
 */
function toRequestState(input, init) {
  const { body = null, headers, method, signal, ...options } = init ?? {};
  const model = typeof input === 'object' ? require('./request.js').stateOf(Object(input)) : undefined;
  /** @type {State} */
  const state = {
    url: model?.url ?? resolveUrl(input),
    method: method === undefined ? (model?.method ?? 'GET') : toMethod(method),
    headerList:
      headers === undefined ? [...(model?.headerList ?? [])] : require('./headers.js').toHeaderList(headers),
    signal:
      signal === undefined
        ? model?.signal
        : signal === null
          ? undefined
          : require('./abort.js').toSignal(signal),
    options: { ...model?.options, ...options },
    bytes: null,
  };
  const inherits = body === null && model && (model.bytes || model.stream);
  if ((body !== null || inherits) && (state.method === 'GET' || state.method === 'HEAD')) {
    throw new TypeError('Request with GET/HEAD method cannot have body.');
  }
  if (body !== null) require('./body-init.js').setBody(state, body);
  if (inherits) {
    if (require('./body.js').isUnusable(model)) throw new TypeError('The Request has already been used.');
    Object.assign(state, { bytes: model.bytes, stream: model.bytes ? undefined : model.stream });
    Object.assign(model, { used: true, stream: undefined });
  }
  return state;
}

module.exports = { resolveUrl, toMethod, toRequestState };
