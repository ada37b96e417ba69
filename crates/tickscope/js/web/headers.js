const { checkArguments, defineInterface } = require('./idl.js');
const { byName, defineIterable, removePairs, setPair, toPairs } = require('./pair-list.js');

/** @typedef {[string, string][]} HeaderList */

/** @param {unknown} name */
function toName(name) {
  if (!/^[\w!#$%&'*+.^`|~-]+$/.test(`${name}`)) throw new TypeError(`Invalid header name: "${name}"`);
  return `${name}`.toLowerCase();
}

/** @param {unknown} value */
function toValue(value) {
  const text = `${value}`.replace(/^[\t\n\r ]+|[\t\n\r ]+$/g, '');
  if (/[\n\r\u0100-\uffff]/.test(text) || text.includes('\0'))
    throw new TypeError(`Invalid header value: "${text}"`);
  return text;
}

/** @type {(init: unknown) => HeaderList} */
const toHeaderList = (init) => toPairs(init).map(([name, value]) => [toName(name), toValue(value)]);

/** @type {(list: HeaderList, immutable: boolean) => Headers} A `Headers` that reads and writes `list`. */
let viewOf;

/**
 * https://fetch.spec.whatwg.org/#headers-class
 * DEVIATION: no name is forbidden, as on Node.
 */
class Headers {
  /** @type {HeaderList} */
  #list;
  #immutable = false;

  static {
    viewOf = (list, immutable) => {
      const headers = new Headers();
      list.forEach(([name, value], index) => (list[index] = [name.toLowerCase(), value]));
      headers.#list = list;
      headers.#immutable = immutable;
      return headers;
    };
    defineIterable(this, (/** @type {Headers} */ headers) => headers.#sortAndCombine());
  }

  /** @param {unknown} [init] */
  constructor(init = undefined) {
    this.#list = init === undefined ? [] : toHeaderList(init);
  }

  /** @type {(name: string, value: string) => void} */
  append(name, value) {
    checkArguments(arguments.length, 2, 'append');
    this.#writable().push([toName(name), toValue(value)]);
  }
  /** @type {(name: string, value: string) => void} */
  set(name, value) {
    checkArguments(arguments.length, 2, 'set');
    setPair(this.#writable(), toName(name), toValue(value));
  }
  /** @param {string} name */
  delete(name) {
    const unwanted = toName(name);
    removePairs(this.#writable(), ([key]) => key === unwanted);
  }
  /** @param {string} name */
  get(name) {
    const values = this.#values(toName(name));
    return values.length ? values.join(', ') : null;
  }
  /** @param {string} name */
  has(name) {
    return this.#values(toName(name)).length > 0;
  }
  getSetCookie() {
    return this.#values('set-cookie');
  }

  /** @param {string} name */
  #values(name) {
    return this.#list.filter(([key]) => key === name).map((pair) => pair[1]);
  }

  #writable() {
    if (this.#immutable) throw new TypeError('Headers are immutable');
    return this.#list;
  }

  #sortAndCombine() {
    /** @type {HeaderList} */
    const combined = [];
    for (const [name, value] of this.#list.toSorted(byName)) {
      const last = combined.at(-1);
      if (last?.[0] === name && name !== 'set-cookie') last[1] += `, ${value}`;
      else combined.push([name, value]);
    }
    return combined;
  }
}
defineInterface(Headers);

module.exports = { Headers, toHeaderList, viewOf };
