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
const SIMPLE_METHODS = ['GET', 'HEAD', 'POST'];

/** @type {WeakMap<object, State>} That of each `Request`. */
const states = new WeakMap();

/** @param {unknown} input */
function parse(input) {
  const url = parseUrl(`${input}`, hasWindow ? require('./address.js').baseUrl() : undefined);
  if (!url) throw new TypeError(`Failed to parse URL from ${input}`);
  return url;
}

/** @param {unknown} input */
const resolveUrl = (input) => parse(input).href;

/** @param {unknown} input */
function toUrl(input) {
  const { href, username, password } = parse(input);
  if (username || password) throw new TypeError(`A request's URL can't include credentials: ${input}`);
  return href;
}

/** @param {unknown} name */
function toMethod(name) {
  const upper = `${name}`.toUpperCase();
  if (STANDARD_METHODS.includes(upper)) return upper;
  if (/^[\w!#$%&'*+.^`|~-]+$/.test(upper) && !FORBIDDEN_METHODS.includes(upper)) return `${name}`;
  throw new TypeError(`'${name}' is not a valid HTTP method.`);
}

/**
 * https://fetch.spec.whatwg.org/#dom-request
 * @param {any} input
 * @param {any} init
 * @returns {State}
 */
function toRequestState(input, init) {
  const given = require('./idl.js').toDictionary(init);
  const { body = null, headers, method, signal } = given;
  const model = states.get(input);
  const options = {
    ...model?.options,
    ...(init && require('./request-options.js').toOptions(given, resolveUrl)),
  };
  /** @type {State} */
  const state = {
    url: model?.url ?? toUrl(input),
    method: method === undefined ? (model?.method ?? 'GET') : toMethod(method),
    headerList: [],
    guard: options.mode === 'no-cors' ? 'request-no-cors' : 'request',
    signal: signal === undefined ? model?.signal : undefined,
    options,
    bytes: null,
  };
  if (signal !== undefined && signal !== null) state.signal = require('./abort.js').toSignal(signal);
  if (options.cache === 'only-if-cached' && options.mode !== 'same-origin')
    throw new TypeError("'only-if-cached' can be set only with 'same-origin' mode");
  if (options.mode === 'no-cors' && !SIMPLE_METHODS.includes(state.method))
    throw new TypeError(`'${state.method}' is unsupported in no-cors mode.`);
  if (headers !== undefined || model)
    state.headerList = require('./headers.js').toHeaderList(
      headers === undefined ? model?.headerList : headers,
      state.guard,
    );

  const inherits = !!(model?.bytes || model?.stream);
  if ((body !== null || inherits) && (state.method === 'GET' || state.method === 'HEAD'))
    throw new TypeError('Request with GET/HEAD method cannot have body.');
  if (body !== null) {
    require('./body-init.js').setBody(state, body);
    if (state.stream && (given.duplex === undefined || options.keepalive))
      throw new TypeError(
        "A request with a streaming body needs the 'duplex' option, and can't be kept alive.",
      );
  } else if (model && inherits) {
    require('./body.js').moveBody(model, state);
  }
  return state;
}

module.exports = { resolveUrl, states, toMethod, toRequestState };
