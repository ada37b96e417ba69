// What `navigator` holds: a desktop with a good connection, no plug-ins, and a clipboard of its own.

const loop = require('native:loop');
const { identity } = require('../hosts/profile.js');
const { EventTarget } = require('./event-target.js');
const { singleton } = require('./idl.js');

let copied = '';

/** @type {<T>(label: string, steps: () => T) => Promise<T>} */
const askTheSystem = (label, steps) =>
  new Promise((resolve) => loop.queueTask({ source: 'dom-manipulation', label }, () => resolve(steps())));

/** https://w3c.github.io/clipboard-apis/#clipboard-interface */
const [Clipboard, clipboard] = singleton(
  'Clipboard',
  {
    readText: () => askTheSystem('clipboard.readText', () => copied),
    writeText: (/** @type {unknown} */ text) =>
      askTheSystem('clipboard.writeText', () => void (copied = `${text}`)),
  },
  EventTarget,
);

const [NetworkInformation, connection] = singleton(
  'NetworkInformation',
  { effectiveType: '4g', downlink: 10, rtt: 50, saveData: false },
  EventTarget,
);

const VERSION = /Chrome\/([\d.]+)/.exec(identity.userAgent)?.[1];
const AGENT = {
  brands: [{ brand: 'Chromium', version: VERSION?.split('.')[0] }],
  mobile: false,
  platform: 'Linux',
};
const HINTS = {
  architecture: 'x86',
  bitness: '64',
  formFactors: ['Desktop'],
  fullVersionList: [{ brand: 'Chromium', version: VERSION }],
  model: '',
  platformVersion: '',
  uaFullVersion: VERSION,
  wow64: false,
};

/** https://wicg.github.io/ua-client-hints/#navigatoruadata */
const [NavigatorUAData, userAgentData] = singleton('NavigatorUAData', {
  ...AGENT,
  toJSON: () => AGENT,
  getHighEntropyValues: (/** @type {string[]} */ names) =>
    askTheSystem('userAgentData.getHighEntropyValues', () => ({
      ...AGENT,
      ...Object.fromEntries(Object.entries(HINTS).filter(([name]) => names.includes(name))),
    })),
});

const EMPTY_LIST = { length: 0, item: () => null, namedItem: () => null };
const [PluginArray, plugins] = singleton('PluginArray', { ...EMPTY_LIST, refresh() {} });
const [MimeTypeArray, mimeTypes] = singleton('MimeTypeArray', EMPTY_LIST);
for (const type of [PluginArray, MimeTypeArray]) type.prototype[Symbol.iterator] = Array.prototype.values;

module.exports = {
  Clipboard,
  MimeTypeArray,
  NavigatorUAData,
  NetworkInformation,
  PluginArray,
  clipboard,
  connection,
  mimeTypes,
  plugins,
  userAgentData,
};
