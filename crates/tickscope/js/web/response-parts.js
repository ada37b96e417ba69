// https://fetch.spec.whatwg.org/#response-class, beyond what response.js holds.

const { hasWindow } = require('../hosts/profile.js');
const { toDictionary } = require('./idl.js');

/**
 * @typedef {import('./body.js').Body & { status: number, statusText?: string, url?: string, type?: string, redirected?: boolean }} State
 */

const NULL_BODY_STATUSES = [101, 103, 204, 205, 304];

/** @type {Record<string, (state: State) => unknown>} */
const getters = {
  type: ({ type, url }) => type ?? (url ? typeOfFetched(url) : 'default'),
  url: ({ url = '' }) => url.split('#')[0],
  redirected: ({ redirected }) => !!redirected,
  statusText: ({ status, statusText }) => statusText ?? require('./status-text.js').statusText(status),
  headers: (state) => require('./body.js').headersOf(state),
  body: (state) => require('./body.js').streamOf(state),
  bodyUsed: (state) => require('./body.js').isUsed(state),
};

/** @param {string} url */
function typeOfFetched(url) {
  const { origin } = require('./address.js').address;
  const crossOrigin = url.startsWith('http') && !url.startsWith(`${origin}/`);
  return crossOrigin && hasWindow ? 'cors' : 'basic';
}

/**
 * @param {unknown} body
 * @param {unknown} init
 * @param {string} [contentType] In place of the body's own.
 * @returns {State}
 */
function construct(body, init, contentType) {
  const { headers, status = 200, statusText = '' } = toDictionary(init);
  /** @type {State} */
  const state = {
    status: status & 0xffff,
    statusText: `${statusText}`,
    headerList: [],
    guard: 'response',
    bytes: null,
  };
  if (state.status < 200 || state.status > 599) {
    throw new RangeError(`The status provided (${state.status}) is outside the range [200, 599].`);
  }
  if (/[^\t -~\x80-\xff]/.test(`${statusText}`)) throw new TypeError('Invalid statusText');
  if (headers !== undefined) state.headerList = require('./headers.js').toHeaderList(headers, 'response');
  if (body === null) return state;
  if (NULL_BODY_STATUSES.includes(state.status))
    throw new TypeError('Response with null body status cannot have body');
  require('./body-init.js').setBody(state, body, contentType);
  return state;
}

/** @type {(data: unknown, init: unknown) => State} */
function json(data, init) {
  const text = JSON.stringify(data);
  if (text === undefined) throw new TypeError('The data is not JSON serializable');
  return construct(text, init, 'application/json');
}

/** @type {() => State} */
const error = () => ({ ...construct(null, {}), status: 0, type: 'error', guard: 'immutable' });

/** @type {(url: unknown, status?: number) => State} */
function redirect(url, status = 302) {
  const location = require('./request-state.js').resolveUrl(url);
  if (!require('./redirects.js').REDIRECT_STATUSES.includes(status))
    throw new RangeError('Invalid status code');
  return { ...construct(null, { status, headers: { location } }), guard: 'immutable' };
}

/** @param {State} state */
const clone = (state) => require('./body.js').cloneBody(state, 'Response');

module.exports = { getters, construct, json, error, redirect, clone };
