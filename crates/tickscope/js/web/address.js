// The page's present address, which `history` and `location` change and relative URLs resolve against.

const { pageUrl } = require('native:loop');
const { parseUrl } = require('native:web');

module.exports = { address: /** @type {import('native:web').UrlParts} */ (parseUrl(pageUrl)) };
