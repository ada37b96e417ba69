// What happy-dom has beyond the standards.
// https://github.com/capricorn86/happy-dom/wiki/DetachedWindowAPI

const { parseUrl } = require('native:web');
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

function install() {
  // Its window loads no other page, and only changes its address.
  const location = new Proxy(Reflect.get(globalThis, 'location'), {
    get: (target, key) => (key === 'assign' || key === 'replace' ? setURL : target[key]),
    set: (target, key, value) => (key === 'href' ? (setURL(value), true) : Reflect.set(target, key, value)),
  });
  defineGlobals({ location, happyDOM: absent('happyDOM', { setURL }) });
}

module.exports = { install };
