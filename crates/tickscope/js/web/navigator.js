const { identity } = require('../hosts/profile.js');
const { INTERNAL, checkInternal, defineInterface } = require('./idl.js');

const FACTS = {
  ...identity,
  appName: 'Netscape',
  appVersion: identity.userAgent.slice('Mozilla/'.length),
  cookieEnabled: true,
  hardwareConcurrency: 4,
  language: 'en-US',
  languages: Object.freeze(['en-US', 'en']),
  maxTouchPoints: 0,
  onLine: true,
  platform: 'Linux x86_64',
  product: 'Gecko',
  webdriver: false,
};

/** https://html.spec.whatwg.org/#the-navigator-object */
class Navigator {
  /** @param {unknown} key */
  constructor(key) {
    checkInternal(key);
  }

  get locks() {
    return require('./locks.js').locks;
  }

  /**
   * Nothing in the page can see a beacon's fate, so it is not sent.
   * @param {unknown} url
   */
  sendBeacon(url) {
    require('./request-state.js').resolveUrl(url);
    return true;
  }
}
defineInterface(Navigator);
for (const [name, value] of Object.entries(FACTS)) {
  Object.defineProperty(Navigator.prototype, name, {
    enumerable: true,
    configurable: true,
    get: () => value,
  });
}

module.exports = { Navigator, navigator: new Navigator(INTERNAL) };
