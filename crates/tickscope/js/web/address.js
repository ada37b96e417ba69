// The page's present address, which `history` and `location` change.

const { pageUrl } = require('native:loop');
const { parseUrl } = require('native:web');

const address = /** @type {import('native:web').UrlParts} */ (parseUrl(pageUrl));
/** @type {{ href: string | null }} From the document's first `<base>`. */
const base = { href: null };

/** What relative URLs resolve against. */
const baseUrl = () => base.href ?? address.href;

module.exports = { address, base, baseUrl };
