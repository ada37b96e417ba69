// The entries of one document's history: https://html.spec.whatwg.org/#navigation-and-session-history

const loop = require('native:loop');
const { scheduling } = require('../hosts/profile.js');
const { address } = require('./address.js');
const { eventClass, member } = require('./event-class.js');
const { fire } = require('./event-target.js');

/** @typedef {import('native:web').UrlParts} UrlParts */

/** Going back or forward asks the browser's own process, which takes this many milliseconds. */
const TRAVERSAL = /** @type {const} */ ({ delay: 5, maxDelay: 50, wait: 'browser', lane: 2 });

const PopStateEvent = eventClass('PopStateEvent', { state: member.nullable });
const HashChangeEvent = eventClass('HashChangeEvent', { newURL: member.string, oldURL: member.string });

/** @type {{ url: UrlParts, state: unknown }[]} */
const entries = [{ url: { ...address }, state: null }];
let index = 0;
let pushes = 0;

/** @param {string} href */
const withoutFragment = (href) => href.split('#')[0];

/**
 * @param {UrlParts} url
 * @param {unknown} state
 * @param {boolean} replace
 */
function addEntry(url, state, replace) {
  if (!replace) {
    entries.length = ++index;
    pushes++;
  }
  entries[index] = { url, state };
  Object.assign(address, url);
}

/**
 * Tells the page that it is at another entry.
 * @param {string} oldURL
 */
function announce(oldURL) {
  const newURL = address.href;
  fire(globalThis, new PopStateEvent('popstate', { state: entries[index].state }));
  if (oldURL === newURL || withoutFragment(oldURL) !== withoutFragment(newURL)) return;
  const delay = scheduling.hashChangeDelay;
  loop.queueTask({ source: 'dom-manipulation', label: 'hashchange', delay }, () =>
    fire(globalThis, new HashChangeEvent('hashchange', { oldURL, newURL })),
  );
}

/**
 * @param {UrlParts} url
 * @param {boolean} replace
 */
function navigateTo(url, replace) {
  const oldURL = address.href;
  if (!url.href.includes('#') || withoutFragment(url.href) !== withoutFragment(oldURL)) {
    // UNSUPPORTED: loading another document.
    loop.notice(`the page tried to load ${url.href}; tickscope stays on this one`);
  } else if (url.href !== oldURL) {
    addEntry(url, null, replace);
    announce(oldURL);
  }
}

/** @param {number} delta */
function traverse(delta) {
  if (delta === 0) return navigateTo({ ...address, href: withoutFragment(address.href) }, true);
  const earlierPushes = pushes;
  loop.queueTask({ source: 'dom-manipulation', label: 'history traversal', ...TRAVERSAL }, () => {
    // The browser's process heard of the traversal before it heard of any entry pushed since.
    const target = index + delta - (pushes - earlierPushes);
    if (!entries[target] || (pushes > earlierPushes && scheduling.pushCancelsTraversal)) return;
    const oldURL = address.href;
    index = target;
    Object.assign(address, entries[index].url);
    announce(oldURL);
  });
}

module.exports = {
  PopStateEvent,
  HashChangeEvent,
  addEntry,
  navigateTo,
  traverse,
  countEntries: () => entries.length,
  currentState: () => entries[index].state,
};
