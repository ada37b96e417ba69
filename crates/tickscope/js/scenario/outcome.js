// How the page ends, for `explore`. It loads no part of the platform that the program hasn't.

const loop = require('native:loop');

/** @returns {Record<string, string>} */
function storedItems() {
  const { localStorage, sessionStorage } = require('../web/storage.js');
  const items = Object.entries({ localStorage, sessionStorage }).flatMap(([name, storage]) =>
    Array.from({ length: storage.length }, (_, index) => `${storage.key(index)}`).map((key) => [
      `${name}.${key}`,
      storage.getItem(key),
    ]),
  );
  return Object.fromEntries(items);
}

/**
 * The body's text and the `Ending` of `src/runtime/explore/ending.rs`, as JSON.
 * @type {(hasDocument: boolean, hasAddress: boolean, hasStorage: boolean, hasCookies: boolean, ignored: string) => string}
 */
function describe(hasDocument, hasAddress, hasStorage, hasCookies, ignored) {
  const url = hasAddress ? require('../web/address.js').address.href : loop.pageUrl;
  const document = /** @type {any} */ (hasDocument && require('../dom/document.js').document);
  const ending = document ? require('./ending.js').ending(document, url, ignored) : { url, body: null };
  const storage = hasStorage ? storedItems() : {};
  const cookies = hasCookies
    ? require('../dom/cookies.js').readCookies().split('; ').filter(Boolean).sort()
    : [];
  return JSON.stringify([ending.body, { ...ending, storage, cookies }]);
}

module.exports = { describe };
