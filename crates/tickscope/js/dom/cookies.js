// `document.cookie`: https://www.rfc-editor.org/rfc/rfc6265#section-5
// UNSUPPORTED: domains; and requests carry no cookies.

/** @typedef {{ name: string, value: string, path: string, expiry: number, httpOnly?: boolean }} Cookie */
const loop = require('native:loop');
const { address } = require('../web/address.js');

/** @type {Map<string, Cookie>} By name and path. */
const jar = new Map();

const wallTime = () => loop.timeOrigin + loop.now();

/** @type {(path: string) => boolean} https://www.rfc-editor.org/rfc/rfc6265#section-5.1.4 */
const pathMatches = (path) => `${address.pathname}/`.startsWith(path.endsWith('/') ? path : `${path}/`);
const defaultPath = () => address.pathname.slice(0, address.pathname.lastIndexOf('/')) || '/';

/** Those that the page's scripts can see. */
function visibleCookies() {
  const now = wallTime();
  return [...jar.values()]
    .filter(({ expiry, httpOnly, path }) => expiry > now && !httpOnly && pathMatches(path))
    .sort((a, b) => b.path.length - a.path.length);
}

const readCookies = () =>
  visibleCookies()
    .map(({ name, value }) => (name ? `${name}=${value}` : value))
    .join('; ');

/** @param {Cookie} cookie */
function storeCookie(cookie) {
  const key = `${cookie.name};${cookie.path}`;
  if (jar.get(key)?.httpOnly) return;
  jar.delete(key);
  jar.set(key, cookie);
}

/** @param {string} text */
function writeCookie(text) {
  if (/;\s*httponly\s*(;|=|$)/i.test(text)) return;
  const [pair] = text.split(';');
  const equals = pair.indexOf('=');
  const maxAge = /;\s*max-age\s*=\s*(-?\d+)/i.exec(text)?.[1];
  const expires = Date.parse(/;\s*expires\s*=([^;]*)/i.exec(text)?.[1].trim() ?? '');
  storeCookie({
    name: pair.slice(0, Math.max(0, equals)).trim(),
    value: pair.slice(equals + 1).trim(),
    path: /;\s*path\s*=\s*(\/[^;]*)/i.exec(text)?.[1].trim() ?? defaultPath(),
    expiry: maxAge ? wallTime() + 1000 * +maxAge : Number.isNaN(expires) ? Infinity : expires,
  });
}

module.exports = { readCookies, storeCookie, visibleCookies, writeCookie };
