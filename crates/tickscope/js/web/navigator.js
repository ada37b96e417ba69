const { host } = require('native:loop');
const { identity } = require('../hosts/profile.js');
const { INTERNAL, checkInternal, defineInterface } = require('./idl.js');

const FACTS = {
  ...identity,
  appCodeName: 'Mozilla',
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
  doNotTrack: null,
  deviceMemory: 8,
  productSub: '20030107',
  vendorSub: '',
  webdriver: false,
};

/** https://html.spec.whatwg.org/#the-navigator-object */
class Navigator {
  /** @param {unknown} key */
  constructor(key) {
    checkInternal(key);
  }

  get clipboard() {
    return require('./navigator-parts.js').clipboard;
  }
  get plugins() {
    return require('./navigator-parts.js').plugins;
  }
  get mimeTypes() {
    return require('./navigator-parts.js').mimeTypes;
  }
  javaEnabled() {
    return false;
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
for (const [name, value] of Object.entries(FACTS)) {
  Object.defineProperty(Navigator.prototype, name, {
    enumerable: true,
    configurable: true,
    get: () => value,
  });
}
if (host === 'chromium') {
  for (const name of /** @type {const} */ (['connection', 'userAgentData']))
    Object.defineProperty(Navigator.prototype, name, {
      configurable: true,
      get: () => require('./navigator-parts.js')[name],
    });
}
defineInterface(Navigator);

/** @global navigator */
module.exports = { Navigator, navigator: new Navigator(INTERNAL) };
