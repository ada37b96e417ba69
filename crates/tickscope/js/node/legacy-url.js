// https://nodejs.org/docs/latest-v20.x/api/url.html#legacy-url-api

const { parseUrl } = require('native:web');
const { checkType, codedError, wrongType } = require('./errors.js');

const FIELDS = 'protocol slashes auth host port hostname hash search query pathname path href'.split(' ');
/** Their URLs always have `//`. */
const SLASHED = /^(https?|ftp|gopher|file|wss?):$/;

/** @this {any} */
function Url() {
  for (const name of FIELDS) this[name] = null;
}

/** @type {(url: any, authority: string, whole: string) => string} Gives back what can't be part of a host. */
function readAuthority(url, authority, whole) {
  const at = authority.lastIndexOf('@');
  if (at >= 0) url.auth = decodeURIComponent(authority.slice(0, at));
  const [, host, rest] = /** @type {string[]} */ (
    /^([^\s"%';<>\\^`{|}]*)(.*)$/s.exec(authority.slice(at + 1))
  );
  const [, name, port] = /** @type {string[]} */ (/^(.*?)(?::(\d*))?$/s.exec(host));
  const ascii = /[^\0-\x7f]/.test(name) ? parseUrl(`http://${name}`)?.hostname : name.toLowerCase();
  if (ascii === undefined)
    throw Object.assign(codedError(TypeError, 'ERR_INVALID_URL', 'Invalid URL'), { input: whole });
  url.port = port || null;
  url.host = ascii + (port ? `:${port}` : '');
  url.hostname = ascii.replace(/^\[(.*)\]$/, '$1');
  return rest;
}

/** @type {(text: any, parsesQuery?: boolean, slashesDenoteHost?: boolean) => any} */
function parse(text, parsesQuery, slashesDenoteHost) {
  if (text instanceof Url) return text;
  checkType(text, 'string', 'url');
  /** @type {any} */
  const url = Reflect.construct(Url, []);
  let rest = text.trim().replace(/^[^?#]*/, (/** @type {string} */ start) => start.replaceAll('\\', '/'));
  url.protocol = /^[a-z\d.+-]+:/i.exec(rest)?.[0].toLowerCase() ?? null;
  rest = rest.slice(url.protocol?.length ?? 0);
  const isScript = url.protocol === 'javascript:';
  if (
    !isScript &&
    rest.startsWith('//') &&
    (url.protocol || slashesDenoteHost || /^\/\/[^@/]+@[^@/]/.test(rest))
  ) {
    url.slashes = true;
    rest = rest.slice(2);
  }
  if (!isScript && (url.slashes || (url.protocol && !SLASHED.test(url.protocol))))
    rest = rest.replace(/^[^/?#]*/, (/** @type {string} */ authority) => readAuthority(url, authority, text));
  const escape = (/** @type {string} */ letter) =>
    `%${letter.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
  if (!isScript) rest = rest.replace(/[\t\n\r "'<>\\^`{|}]/g, escape);
  const [, pathname, search = null, hash = null] = /** @type {string[]} */ (
    /^([^?#]*)(\?[^#]*)?(#.*)?$/s.exec(rest)
  );
  const query = search?.slice(1) ?? null;
  Object.assign(url, { search, hash, query: parsesQuery ? require('./querystring.js').parse(query) : query });
  url.pathname = pathname || (SLASHED.test(url.protocol) && url.hostname ? '/' : null);
  if (url.pathname || search) url.path = (url.pathname ?? '') + (search ?? '');
  url.href = format(url);
  return url;
}

/** @type {(url: any, options?: any) => string} */
function formatStandard(url, { auth = true, fragment = true, search = true } = {}) {
  const copy = new url.constructor(url.href);
  return Object.assign(
    copy,
    !auth && { username: '', password: '' },
    !fragment && { hash: '' },
    !search && { search: '' },
  ).href;
}

/** @type {(url: any, options?: any) => string} */
function format(url, options) {
  if (typeof url === 'string') return parse(url).href;
  if (typeof url !== 'object' || url === null)
    throw wrongType('urlObject', 'one of type object or string', url);
  if (url[Symbol.toStringTag] === 'URL') return formatStandard(url, options);
  const protocol = url.protocol ? url.protocol.replace(/:?$/, ':') : '';
  const auth = url.auth ? `${encodeURIComponent(url.auth).replace('%3A', ':')}@` : '';
  const name = /^[^[].*:|^:/.test(url.hostname ?? '') ? `[${url.hostname}]` : url.hostname;
  const host = url.host || (name ? name + (url.port ? `:${url.port}` : '') : '');
  const query =
    url.query && typeof url.query === 'object' ? require('./querystring.js').stringify(url.query) : '';
  const hasSlashes = url.slashes || (SLASHED.test(protocol) && host);
  const pathname = (url.pathname ?? '').replace(/[#?]/g, encodeURIComponent);
  /** @type {(mark: string, text: string) => string} */
  const led = (mark, text) => (!text || text.startsWith(mark) ? text || '' : mark + text);
  return [
    protocol + (hasSlashes || protocol === 'file:' ? '//' : '') + (host && auth + host),
    hasSlashes ? led('/', pathname) : pathname,
    led('?', url.search || query).replaceAll('#', '%23'),
    led('#', url.hash),
  ].join('');
}

/** @type {(from: string, to: string) => string} By the URL standard's rules, with a made-up origin for a bare path. */
function resolve(from, to) {
  const origin = 'http://origin.invalid';
  const base = parseUrl(from, origin)?.href;
  const { href } = parseUrl(to, base) ?? { href: to };
  if (!href.startsWith(origin)) return parse(href).href;
  return href.slice(origin.length + Number(!from.startsWith('/') && !to.startsWith('/')));
}

/** @type {ThisType<any> & Record<string, unknown>} */
const members = {
  /** @param {[string, boolean?, boolean?]} args */
  parse(...args) {
    return Object.assign(this, parse(...args));
  },
  format() {
    return format(this);
  },
  /** @param {string} relative */
  resolve(relative) {
    return resolve(format(this), relative);
  },
};
Object.assign(Url.prototype, members);

module.exports = {
  Url,
  format,
  parse,
  resolve,
  resolveObject: (/** @type {string} */ from, /** @type {string} */ to) =>
    parse(resolve(format(from), format(to))),
};
