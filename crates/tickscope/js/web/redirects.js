// https://fetch.spec.whatwg.org/#http-redirect-fetch

const { parseUrl } = require('native:web');
const { hasWindow } = require('../hosts/profile.js');

const REDIRECT_STATUSES = [301, 302, 303, 307, 308];
const MOST_REDIRECTS = 20;
const BODY_HEADERS = [
  'content-encoding',
  'content-language',
  'content-length',
  'content-location',
  'content-type',
];
const CREDENTIAL_HEADERS = ['authorization', 'cookie', 'proxy-authorization'];

/**
 * What a reply leads to: the next request, a reply in its place, or with neither a network error.
 * Undefined if it is to be delivered as it is.
 * @param {import('./exchange.js').Outgoing} request
 * @param {import('./exchange.js').Reply} reply
 * @returns {{ next?: import('./exchange.js').Outgoing, reply?: import('./exchange.js').Reply } | undefined}
 */
function turnOf(request, { status, headers, url }) {
  if (!REDIRECT_STATUSES.includes(status)) return undefined;
  if (request.redirect === 'error') return {};
  if (request.redirect === 'manual') {
    const body = new ArrayBuffer(0);
    return hasWindow ? { reply: { url, status: 0, headers: [], body, type: 'opaqueredirect' } } : undefined;
  }
  const location = headers.find(([name]) => name.toLowerCase() === 'location')?.[1];
  if (location === undefined) return undefined;
  const target = parseUrl(location, url);
  const { method, redirects = 0 } = request;
  if (!target || !/^https?:$/.test(target.protocol) || redirects === MOST_REDIRECTS) return {};

  const becomesGet = status === 303 ? method !== 'HEAD' : status < 303 && method === 'POST';
  const dropped = [
    ...(becomesGet ? BODY_HEADERS : []),
    ...(target.origin === parseUrl(url)?.origin ? [] : CREDENTIAL_HEADERS),
  ];
  const headerList = request.headerList.filter(([name]) => !dropped.includes(name.toLowerCase()));
  const next = { ...request, url: target.href, headerList, redirects: redirects + 1 };
  return { next: becomesGet ? { ...next, method: 'GET', bytes: null } : next };
}

module.exports = { REDIRECT_STATUSES, turnOf };
