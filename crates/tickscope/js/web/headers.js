const { hasWindow } = require('../hosts/profile.js');
const { checkArguments, defineInterface } = require('./idl.js');
const { byName, defineIterable, removePairs, setPair, toPairs } = require('./pair-list.js');

/**
 * @typedef {[string, string][]} HeaderList
 * @typedef {'none' | 'immutable' | 'request' | 'request-no-cors' | 'response'} Guard
 */

/** Node forbids no header, even under a test's jsdom. */
const guards = { apply: hasWindow };

/** @param {unknown} name */
function toName(name) {
  if (!/^[\w!#$%&'*+.^`|~-]+$/.test(`${name}`)) throw new TypeError(`Invalid header name: "${name}"`);
  return `${name}`.toLowerCase();
}

/** @param {unknown} value */
function toValue(value) {
  const text = `${value}`.replace(/^[\t\n\r ]+|(?<![\t\n\r ])[\t\n\r ]+$/g, '');
  if (/[\n\r\u0100-\uffff]/.test(text) || text.includes('\0'))
    throw new TypeError(`Invalid header value: "${text}"`);
  return text;
}

/** @type {(guard: Guard, name: string, value: string) => boolean} */
function allows(guard, name, value) {
  if (guard === 'immutable') throw new TypeError('Headers are immutable');
  return guard === 'none' || !guards.apply || require('./header-guards.js').allows(guard, name, value);
}

/** @type {(init: unknown, guard?: Guard) => HeaderList} */
function toHeaderList(init, guard = 'none') {
  /** @type {HeaderList} */
  const list = toPairs(init).map(([name, value]) => [toName(name), toValue(value)]);
  return list.filter(([name, value]) => allows(guard, name, value));
}

/** @type {(list: HeaderList, guard: Guard) => Headers} A `Headers` that reads and writes `list`. */
let viewOf;

/** https://fetch.spec.whatwg.org/#headers-class */
class Headers {
  /** @type {HeaderList} */
  #list;
  /** @type {Guard} */
  #guard = 'none';

  static {
    viewOf = (list, guard) => {
      const headers = new Headers();
      list.forEach(([name, value], index) => (list[index] = [name.toLowerCase(), value]));
      headers.#list = list;
      headers.#guard = guard;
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
    const [key, text] = [toName(name), toValue(value)];
    const whole = this.#guard === 'request-no-cors' ? [...this.#values(key), text].join(', ') : text;
    if (allows(this.#guard, key, whole)) this.#list.push([key, text]);
  }
  /** @type {(name: string, value: string) => void} */
  set(name, value) {
    checkArguments(arguments.length, 2, 'set');
    const [key, text] = [toName(name), toValue(value)];
    if (allows(this.#guard, key, text)) setPair(this.#list, key, text);
  }
  /** @param {string} name */
  delete(name) {
    const unwanted = toName(name);
    if (this.#guard === 'request-no-cors' || allows(this.#guard, unwanted, ''))
      removePairs(this.#list, ([key]) => key === unwanted);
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

module.exports = { Headers, guards, toHeaderList, viewOf };
