// https://nodejs.org/docs/latest-v20.x/api/url.html

const { URL } = require('../web/url.js');
const { URLSearchParams } = require('../web/url-search-params.js');

/** @param {unknown} url */
function fileURLToPath(url) {
  const { protocol, pathname } = /** @type {any} */ (new URL(String(url)));
  if (protocol === 'file:') return decodeURIComponent(pathname);
  throw require('./errors.js').codedError(
    TypeError,
    'ERR_INVALID_URL_SCHEME',
    'The URL must be of scheme file',
  );
}

/** @param {string} path */
function pathToFileURL(path) {
  const absolute = require('./path.js').resolve(path) + (/.\/$/.test(path) ? '/' : '');
  return new URL(`file://${absolute.replace(/[%?#\\\s]/g, encodeURIComponent)}`);
}

/** @param {any} url */
function urlToHttpOptions(url) {
  const { protocol, hostname, hash, search, pathname, href, port, username, password } = url;
  return {
    ...url,
    protocol,
    hostname: hostname.replace(/^\[(.*)\]$/, '$1'),
    hash,
    search,
    pathname,
    path: pathname + search,
    href,
    ...(port !== '' && { port: Number(port) }),
    ...((username || password) && {
      auth: `${decodeURIComponent(username)}:${decodeURIComponent(password)}`,
    }),
  };
}

/** @param {string} domain */
const domainToASCII = (domain) => require('native:web').parseUrl(`http://${domain}`)?.hostname ?? '';

module.exports = { URL, URLSearchParams, domainToASCII, fileURLToPath, pathToFileURL, urlToHttpOptions };

const LEGACY = /** @type {const} */ (['Url', 'format', 'parse', 'resolve', 'resolveObject']);
require('./lazy.js').defineLazily(
  module.exports,
  Object.fromEntries(LEGACY.map((name) => [name, () => require('./legacy-url.js')[name]])),
);
