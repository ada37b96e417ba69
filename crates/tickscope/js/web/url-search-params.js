const { encodeQueryPart, parseQuery } = require('native:web');
const { checkArguments, defineInterface } = require('./idl.js');
const { byName, defineIterable, removePairs, setPair, toPairs } = require('./pair-list.js');

/** @param {string} query */
const parse = (query) => parseQuery(query.startsWith('?') ? query.slice(1) : query);

/** @type {(name: unknown, value?: unknown) => (pair: [string, string]) => boolean} */
const matching = (name, value) => (pair) =>
  pair[0] === `${name}` && (value === undefined || pair[1] === `${value}`);

/**
 * The parameters of a URL: they tell it of each change, and it resets them when its query is set.
 * @type {(query: string, onChange: (query: string) => void) => { params: URLSearchParams, reset(query: string): void }}
 */
let linkParams;

/** https://url.spec.whatwg.org/#interface-urlsearchparams */
class URLSearchParams {
  /** @type {[string, string][]} */
  #list;
  /** @type {((query: string) => void) | undefined} */
  #onChange;

  static {
    linkParams = (query, onChange) => {
      const params = new URLSearchParams(query);
      params.#onChange = onChange;
      return { params, reset: (text) => void (params.#list = parse(text)) };
    };
    defineIterable(this, (/** @type {URLSearchParams} */ params) => params.#list);
  }

  /** @param {unknown} [init] */
  constructor(init = '') {
    this.#list =
      Object(init) === init
        ? toPairs(init).map(([name, value]) => [`${name}`, `${value}`])
        : parse(`${init}`);
  }

  get size() {
    return this.#list.length;
  }
  /** @type {(name: string, value: string) => void} */
  append(name, value) {
    checkArguments(arguments.length, 2, 'append');
    this.#list.push([`${name}`, `${value}`]);
    this.#changed();
  }
  /** @type {(name: string, value: string) => void} */
  set(name, value) {
    checkArguments(arguments.length, 2, 'set');
    setPair(this.#list, `${name}`, `${value}`);
    this.#changed();
  }
  /** @param {string} name */
  delete(name, value = undefined) {
    removePairs(this.#list, matching(name, value));
    this.#changed();
  }
  sort() {
    this.#list.sort(byName);
    this.#changed();
  }
  /** @param {string} name */
  get(name) {
    return this.#list.find(matching(name))?.[1] ?? null;
  }
  /** @param {string} name */
  getAll(name) {
    return this.#list.filter(matching(name)).map((pair) => pair[1]);
  }
  /** @param {string} name */
  has(name, value = undefined) {
    return this.#list.some(matching(name, value));
  }
  toString() {
    return this.#list.map((pair) => pair.map(encodeQueryPart).join('=')).join('&');
  }

  #changed() {
    this.#onChange?.(this.toString());
  }
}
defineInterface(URLSearchParams);

module.exports = { URLSearchParams, linkParams };
