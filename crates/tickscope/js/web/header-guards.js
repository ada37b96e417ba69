// The headers that a page may not set: https://fetch.spec.whatwg.org/#headers-validate

const FORBIDDEN_IN_REQUESTS = new Set(
  `accept-charset accept-encoding access-control-request-headers access-control-request-method connection
  content-length cookie cookie2 date dnt expect host keep-alive origin referer set-cookie te trailer
  transfer-encoding upgrade via`.split(/\s+/),
);
const METHOD_OVERRIDES = ['x-http-method', 'x-http-method-override', 'x-method-override'];
const SIMPLE_TYPES = ['application/x-www-form-urlencoded', 'multipart/form-data', 'text/plain'];
const LONGEST_SIMPLE_VALUE = 128;

/** @type {(name: string, value: string) => boolean} */
function isForbidden(name, value) {
  if (FORBIDDEN_IN_REQUESTS.has(name) || /^(proxy|sec)-/.test(name)) return true;
  return METHOD_OVERRIDES.includes(name) && /(^|,)\s*(connect|trace|track)\s*(,|$)/i.test(value);
}

/** @type {(name: string, value: string) => boolean} https://fetch.spec.whatwg.org/#no-cors-safelisted-request-header */
function isSimple(name, value) {
  if (value.length > LONGEST_SIMPLE_VALUE) return false;
  if (name === 'accept-language' || name === 'content-language') return /^[\da-z *,\-.;=]*$/i.test(value);
  if (/[^\t -\xff]|["():<>?@[\\\]{}\x7f]/.test(value)) return false;
  if (name !== 'content-type') return name === 'accept';
  return SIMPLE_TYPES.includes(require('./mime.js').parseMimeType(value)?.essence ?? '');
}

/** @type {(guard: import('./headers.js').Guard, name: string, value: string) => boolean} */
function allows(guard, name, value) {
  if (guard === 'response') return name !== 'set-cookie' && name !== 'set-cookie2';
  return guard === 'request' ? !isForbidden(name, value) : isSimple(name, value);
}

module.exports = { allows };
