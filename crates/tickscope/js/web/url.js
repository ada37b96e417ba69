const { parseUrl, setUrlPart } = require('native:web');
const { checkArguments, defineInterface } = require('./idl.js');

/** @type {import('native:web').UrlPart[]} */
const URL_PARTS = [
  'protocol',
  'username',
  'password',
  'host',
  'hostname',
  'port',
  'pathname',
  'search',
  'hash',
];

/** @type {(url: unknown, base?: unknown) => import('native:web').UrlParts | null} */
const parse = (url, base) => parseUrl(`${url}`, base === undefined ? base : `${base}`);

/** @type {(url: unknown, base?: unknown) => import('native:web').UrlParts} */
function parseOrThrow(url, base) {
  const parts = parse(url, base);
  if (parts) return parts;
  if (require('../hosts/profile.js').hasWindow) throw new TypeError("Failed to construct 'URL': Invalid URL");
  throw Object.assign(new TypeError('Invalid URL'), { code: 'ERR_INVALID_URL', input: `${url}` });
}

/** https://url.spec.whatwg.org/#url-class */
class URL {
  #parts;
  /** @type {ReturnType<typeof import('./url-search-params.js').linkParams> | undefined} */
  #query;

  static {
    for (const part of URL_PARTS) {
      Object.defineProperty(this.prototype, part, {
        enumerable: true,
        configurable: true,
        /** @this {URL} */
        get() {
          return this.#parts[part];
        },
        /** @this {URL} */
        set(value) {
          this.#parts = setUrlPart(this.#parts.href, part, `${value}`);
          if (part === 'search') this.#query?.reset(this.#parts.search);
        },
      });
    }
  }

  /**
   * @param {unknown} url
   * @param {unknown} [base]
   */
  constructor(url, base = undefined) {
    checkArguments(arguments.length, 1, 'URL');
    this.#parts = parseOrThrow(url, base);
  }

  /** @type {(url: unknown, base?: unknown) => boolean} */
  static canParse(url, base = undefined) {
    return parse(url, base) !== null;
  }
  /** @type {(url: unknown, base?: unknown) => URL | null} */
  static parse(url, base = undefined) {
    return parse(url, base) && new URL(url, base);
  }

  /** @param {unknown} blob */
  static createObjectURL(blob) {
    return require('./object-urls.js').create(blob);
  }
  /** @param {unknown} url */
  static revokeObjectURL(url) {
    require('./object-urls.js').revoke(`${url}`);
  }

  get href() {
    return this.#parts.href;
  }
  set href(value) {
    this.#parts = parseOrThrow(value);
    this.#query?.reset(this.#parts.search);
  }
  get origin() {
    return this.#parts.origin;
  }
  get searchParams() {
    this.#query ??= require('./url-search-params.js').linkParams(this.#parts.search, (query) => {
      this.#parts = setUrlPart(this.#parts.href, 'search', query);
    });
    return this.#query.params;
  }
  toString() {
    return this.#parts.href;
  }
  toJSON() {
    return this.#parts.href;
  }
}
defineInterface(URL);

module.exports = { URL };
