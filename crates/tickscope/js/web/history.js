const { parseUrl } = require('native:web');
const { address } = require('./address.js');
const { INTERNAL, checkInternal, defineInterface, domException } = require('./idl.js');
const { addEntry, countEntries, currentState, traverse } = require('./session-history.js');
const { structuredClone } = require('./structured-clone.js');

/** https://html.spec.whatwg.org/#the-history-interface */
class History {
  scrollRestoration = 'auto';

  /** @param {unknown} key */
  constructor(key) {
    checkInternal(key);
  }

  get length() {
    return countEntries();
  }
  get state() {
    return currentState();
  }
  go(delta = 0) {
    traverse(delta | 0);
  }
  back() {
    traverse(-1);
  }
  forward() {
    traverse(1);
  }
  /** @type {(state: unknown, title: unknown, url?: unknown) => void} */
  pushState(state, _title, url = null) {
    addEntry(toOwnUrl(url), structuredClone(state), false);
  }
  /** @type {(state: unknown, title: unknown, url?: unknown) => void} */
  replaceState(state, _title, url = null) {
    addEntry(toOwnUrl(url), structuredClone(state), true);
  }
}
defineInterface(History);

/** @param {unknown} url */
function toOwnUrl(url) {
  const parts = parseUrl(`${url ?? ''}` || address.href, address.href);
  if (parts?.origin === address.origin) return parts;
  throw domException('SecurityError', `A history entry for '${url}' can't be made on '${address.origin}'.`);
}

/** @global history */
module.exports = { History, history: new History(INTERNAL) };
