// https://nodejs.org/docs/latest-v20.x/api/url.html
// UNSUPPORTED: the legacy `url.parse` and its relatives.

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

module.exports = { URL, URLSearchParams, fileURLToPath, pathToFileURL };
