// https://cookiestore.spec.whatwg.org/
// UNSUPPORTED: the `change` event.

const loop = require('native:loop');
const { EventTarget } = require('../web/event-target.js');
const { singleton } = require('../web/idl.js');
const { storeCookie, visibleCookies } = require('./cookies.js');

const ANSWER_TIME = /** @type {const} */ ({ delay: 0.5, maxDelay: 20, wait: 'browser' });

/** @type {<T>(method: string, steps: () => T) => Promise<T>} The browser's process has the cookies. */
const ask = (method, steps) =>
  new Promise((resolve) =>
    loop.queueTask({ source: 'dom-manipulation', label: `cookieStore.${method}`, ...ANSWER_TIME }, () =>
      resolve(steps()),
    ),
  );

/** @type {(given: any) => Record<string, any>} Each method takes a name, or options that hold one. */
const toOptions = (given) => (Object(given) === given ? given : { name: given });

/** @type {(given: unknown) => { name: string, value: string }[]} */
function find(given) {
  const wanted = toOptions(given).name;
  return visibleCookies()
    .filter(({ name }) => wanted === undefined || name === `${wanted}`)
    .map(({ name, value, path, expiry }) => ({
      name,
      value,
      path,
      expires: expiry < Infinity ? expiry : null,
    }));
}

/** @type {(method: string, options: Record<string, any>) => Promise<void>} */
const store = (method, { name, value, path = '/', expires }) =>
  ask(method, () =>
    storeCookie({ name: `${name}`, value: `${value}`, path, expiry: +(expires ?? Infinity) }),
  );

const [CookieStore, cookieStore] = singleton(
  'CookieStore',
  {
    get: (/** @type {unknown} */ given) => ask('get', () => find(given)[0] ?? null),
    getAll: (/** @type {unknown} */ given) => ask('getAll', () => find(given)),
    set: (/** @type {unknown} */ given, /** @type {unknown} */ value) =>
      store('set', { value, ...toOptions(given) }),
    delete: (/** @type {unknown} */ given) => store('delete', { ...toOptions(given), expires: 0 }),
  },
  EventTarget,
);

/** @global cookieStore */
module.exports = { CookieStore, cookieStore };
