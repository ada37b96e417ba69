// `document.cookie`. UNSUPPORTED: paths and domains; and requests carry no cookies.

const loop = require('native:loop');

/** @type {Map<string, { pair: string, expiry: number }>} */
const jar = new Map();

const wallTime = () => loop.timeOrigin + loop.now();

function readCookies() {
  const now = wallTime();
  return [...jar.values()]
    .filter(({ expiry }) => expiry > now)
    .map(({ pair }) => pair)
    .join('; ');
}

/** @param {string} text */
function writeCookie(text) {
  const pair = text
    .split(';')[0]
    .trim()
    .replace(/\s*=\s*/, '=');
  const name = pair.slice(0, Math.max(0, pair.indexOf('=')));
  const maxAge = /;\s*max-age\s*=\s*(-?\d+)/i.exec(text)?.[1];
  const expires = Date.parse(/;\s*expires\s*=([^;]*)/i.exec(text)?.[1].trim() ?? '');
  const expiry = maxAge ? wallTime() + 1000 * +maxAge : Number.isNaN(expires) ? Infinity : expires;
  jar.delete(name);
  jar.set(name, { pair, expiry });
}

module.exports = { readCookies, writeCookie };
