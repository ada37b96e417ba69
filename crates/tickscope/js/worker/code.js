// Where a worker's scripts come from. Nothing is downloaded: the page's origin is the root.

const { parseUrl, readDataUrl } = require('native:web');
const { address, baseUrl } = require('../web/address.js');
const { utf8Text } = require('../web/bytes.js');
const { domException } = require('../web/idl.js');

/** @param {unknown} url */
function resolve(url) {
  const parts = parseUrl(`${url}`, baseUrl());
  if (!parts) throw domException('SyntaxError', `The URL '${url}' is invalid.`);
  return parts;
}

/** @type {(url: import('native:web').UrlParts) => import('native:worker').Code | undefined} */
function codeAt({ href, origin, pathname, protocol }) {
  if (protocol !== 'data:' && protocol !== 'blob:')
    return origin === address.origin ? { path: pathname } : undefined;
  const found = protocol === 'data:' ? readDataUrl(href) : require('../web/object-urls.js').read(href);
  return found ? { text: utf8Text(found[1]) } : undefined;
}

module.exports = { codeAt, resolve };
