// https://nodejs.org/docs/latest-v20.x/api/assert.html#comparison-details_1

const { kindOf } = require('native:inspect');

/** @param {unknown} value */
const isObject = (value) => typeof value === 'object' && value !== null;
/** @param {any} object */
const tagOf = (object) => Object.prototype.toString.call(object);
/** @param {any} data */
const bytesOf = (data) =>
  ArrayBuffer.isView(data)
    ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
    : new Uint8Array(data);

/** @type {Record<string, string[] | undefined>} What Node compares of objects that have no enumerable properties here. */
const STATE = {
  '[object URL]': ['href'],
  ...(require('../hosts/profile.js').node?.comparesMessages && {
    '[object Request]': [
      'url',
      'method',
      'mode',
      'credentials',
      'cache',
      'redirect',
      'referrer',
      'integrity',
      'bodyUsed',
    ],
    '[object Response]': ['url', 'status', 'statusText', 'type', 'redirected', 'bodyUsed'],
  }),
};

class Comparison {
  /** @type {[object, object][]} The pairs under comparison, which a cycle may take to be equal. */
  #open = [];
  #strict;

  /** @param {boolean} strict */
  constructor(strict) {
    this.#strict = strict;
  }

  /** @param {any} a @param {any} b @returns {boolean} */
  equal(a, b) {
    if (Object.is(a, b)) return true;
    // oxlint-disable-next-line eqeqeq
    if (!isObject(a) || !isObject(b)) return !this.#strict && !isObject(a) && !isObject(b) && a == b;
    if (tagOf(a) !== tagOf(b) || (this.#strict && Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)))
      return false;
    if (this.#open.some(([left, right]) => left === a && right === b)) return true;
    this.#open.push([a, b]);
    const equal = this.#sameContents(a, b) && this.#sameProperties(a, b);
    this.#open.pop();
    return equal;
  }

  /** What an object holds outside its enumerable properties. @param {any} a @param {any} b */
  #sameContents(a, b) {
    if (Array.isArray(a)) return a.length === b.length;
    switch (kindOf(a)) {
      case 'Date':
      case 'Number':
      case 'String':
      case 'Boolean':
      case 'Symbol':
      case 'BigInt':
        return Object.is(a.valueOf(), b.valueOf());
      case 'RegExp':
        return String(a) === String(b) && a.lastIndex === b.lastIndex;
      case 'Error':
        return ['name', 'message', 'cause', 'errors'].every((key) => this.equal(a[key], b[key]));
      case 'ArrayBuffer':
      case 'SharedArrayBuffer':
      case 'DataView':
        return this.equal(bytesOf(a), bytesOf(b));
      case 'Map':
      case 'Set':
        return a.size === b.size && this.#sameMembers([...a], [...b]);
      default:
        return (STATE[tagOf(a)] ?? []).every((name) => this.equal(a[name], b[name]));
    }
  }

  /** In any order. @param {unknown[]} members @param {unknown[]} unmatched */
  #sameMembers(members, unmatched) {
    return members.every((member) => {
      const index = unmatched.findIndex((other) => this.equal(member, other));
      return index >= 0 && unmatched.splice(index, 1);
    });
  }

  /** @param {any} a @param {any} b */
  #sameProperties(a, b) {
    const [keys, others] = [this.#keys(a), new Set(this.#keys(b))];
    return keys.length === others.size && keys.every((key) => others.has(key) && this.equal(a[key], b[key]));
  }

  /** @param {object} object */
  #keys(object) {
    const symbols = this.#strict ? Object.getOwnPropertySymbols(object) : [];
    return [
      ...Object.keys(object),
      ...symbols.filter((key) => Object.prototype.propertyIsEnumerable.call(object, key)),
    ];
  }
}

/** @param {unknown} a @param {unknown} b @param {boolean} strict */
const deepEqual = (a, b, strict) => new Comparison(strict).equal(a, b);

module.exports = { deepEqual };
