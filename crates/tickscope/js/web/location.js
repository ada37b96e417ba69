const { parseUrl, setUrlPart } = require('native:web');
const { address } = require('./address.js');
const { INTERNAL, checkInternal, defineInterface, domException } = require('./idl.js');

/** @type {import('native:web').UrlPart[]} */
const PARTS = ['protocol', 'host', 'hostname', 'port', 'pathname', 'search', 'hash'];

/** @param {unknown} url */
function navigate(url, replace = false) {
  const parts = parseUrl(`${url}`, address.href);
  if (!parts) throw domException('SyntaxError', `'${url}' is not a valid URL.`);
  require('./session-history.js').navigateTo(parts, replace);
}

/** https://html.spec.whatwg.org/#the-location-interface */
class Location {
  /** @param {unknown} key */
  constructor(key) {
    checkInternal(key);
    const part = (/** @type {PropertyDescriptor} */ accessors) => ({ enumerable: true, ...accessors });
    Object.defineProperties(this, {
      href: part({ get: () => address.href, set: (url) => navigate(url) }),
      origin: part({ get: () => address.origin }),
    });
    for (const name of PARTS) {
      // An empty hash leaves a bare "#", so it stays on the page.
      const set = (/** @type {unknown} */ value) =>
        navigate(setUrlPart(address.href, name, `${value}` || (name === 'hash' ? '#' : '')).href);
      Object.defineProperty(this, name, part({ get: () => address[name], set }));
    }
  }

  /** @param {unknown} url */
  assign(url) {
    navigate(url);
  }
  /** @param {unknown} url */
  replace(url) {
    navigate(url, true);
  }
  reload() {
    require('./session-history.js').traverse(0);
  }
  toString() {
    return address.href;
  }
}
defineInterface(Location);

const location = new Location(INTERNAL);

/** @global crossOriginIsolated isSecureContext origin */
/** @liveGlobal location */
module.exports = {
  Location,
  navigate,
  origin: address.origin,
  isSecureContext: true,
  crossOriginIsolated: false,
  get location() {
    return location;
  },
  set location(url) {
    navigate(url);
  },
};
