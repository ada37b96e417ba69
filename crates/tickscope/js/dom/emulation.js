// The habits of jsdom and happy-dom, for tests that were written against those.

const { parseUrl } = require('native:web');
const { address } = require('../web/address.js');
const { page } = require('./lifecycle.js');
const { view } = require('./view.js');

/** @param {{ url: string, width: number, height: number }} window Call it before anything reads the window. */
function emulate({ url, width, height }) {
  Object.assign(address, parseUrl(url));
  Object.assign(view, { width, height });
  page.isEmulated = true;
}

module.exports = { emulate };
