const { checkArguments, defineInterface } = require('./idl.js');
const { defineIterable, removePairs, setPair } = require('./pair-list.js');

/** @typedef {string | import('./blob.js').File} Value */

/** A form element's method `(submitter) => [name, value][]`. */
const FORM_ENTRIES = Symbol('form entries');

/** @type {(value: any, filename?: string) => Value} */
function toValue(value, filename) {
  if (typeof value === 'object') {
    const { Blob, File } = require('./blob.js');
    if (value instanceof File) return filename === undefined ? value : new File([value], filename, value);
    if (value instanceof Blob) return new File([value], filename ?? 'blob', value);
  }
  return `${value}`;
}

/** https://xhr.spec.whatwg.org/#interface-formdata */
class FormData {
  /** @type {[string, Value][]} */
  #list;

  static {
    defineIterable(this, (/** @type {FormData} */ form) => form.#list);
  }

  /** @param {any} [form] */
  constructor(form = undefined, submitter = null) {
    if (form !== undefined && !form?.[FORM_ENTRIES])
      throw new TypeError("The value is not of type 'HTMLFormElement'.");
    this.#list = form?.[FORM_ENTRIES](submitter) ?? [];
  }

  /** @type {(name: string, value: unknown, filename?: string) => void} */
  append(name, value, filename = undefined) {
    checkArguments(arguments.length, 2, 'append');
    this.#list.push([`${name}`, toValue(value, filename)]);
  }
  /** @type {(name: string, value: unknown, filename?: string) => void} */
  set(name, value, filename = undefined) {
    checkArguments(arguments.length, 2, 'set');
    setPair(this.#list, `${name}`, toValue(value, filename));
  }
  /** @param {string} name */
  delete(name) {
    removePairs(this.#list, ([key]) => key === `${name}`);
  }
  /** @param {string} name */
  get(name) {
    return this.getAll(name)[0] ?? null;
  }
  /** @param {string} name */
  getAll(name) {
    return this.#list.filter(([key]) => key === `${name}`).map((pair) => pair[1]);
  }
  /** @param {string} name */
  has(name) {
    return this.getAll(name).length > 0;
  }
}
defineInterface(FormData);

module.exports = { FormData, FORM_ENTRIES };
