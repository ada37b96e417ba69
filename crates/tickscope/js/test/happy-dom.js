// What happy-dom has beyond the standards.
// https://github.com/capricorn86/happy-dom/wiki/DetachedWindowAPI

const { parseUrl } = require('native:web');
const { view } = require('../dom/view.js');
const { address } = require('../web/address.js');
const { addEntry } = require('../web/session-history.js');
const { defineGlobals } = require('./environment.js');
const { absent } = require('./stand-ins.js');

/** @param {unknown} url */
function setURL(url) {
  const parts = parseUrl(`${url}`, address.href);
  if (!parts) throw new TypeError(`Invalid URL: ${url}`);
  addEntry(parts, null, true);
}

/** It waits for no frame. @param {{ width?: number, height?: number }} size */
function setViewport({ width = view.width, height = view.height }) {
  if (width === view.width && height === view.height) return;
  Object.assign(view, { width, height });
  require('../web/event-target.js').fire(globalThis, 'resize');
  require('../dom/match-media.js').reportChanges();
}

const api = {
  setURL,
  setViewport,
  setWindowSize: setViewport,
  setInnerWidth: (/** @type {number} */ width) => setViewport({ width }),
  setInnerHeight: (/** @type {number} */ height) => setViewport({ height }),
};

function install() {
  // Its window loads no other page, and only changes its address.
  const location = new Proxy(Reflect.get(globalThis, 'location'), {
    get: (target, key) => (key === 'assign' || key === 'replace' ? setURL : target[key]),
    set: (target, key, value) => (key === 'href' ? (setURL(value), true) : Reflect.set(target, key, value)),
  });
  defineGlobals({ location, happyDOM: absent('happyDOM', api) });
}

module.exports = { install };
