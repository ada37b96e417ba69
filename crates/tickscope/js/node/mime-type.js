// https://nodejs.org/docs/latest-v20.x/api/util.html#class-utilmimetype

const { parseMimeType, serialize } = require('../web/mime.js');
const { codedError } = require('./errors.js');

/** @type {(text: string, part?: string) => import('../web/mime.js').MimeType} */
function parse(text, part = 'type') {
  const type = parseMimeType(text);
  if (type) return type;
  throw codedError(
    TypeError,
    'ERR_INVALID_MIME_SYNTAX',
    `The MIME syntax for a ${part} in "${text}" is invalid`,
  );
}

class MIMEParams {
  /** @type {Map<string, string>} */
  #values = new Map();

  /** @param {unknown} name */
  get(name) {
    return this.#values.get(`${name}`) ?? null;
  }
  /** @param {unknown} name */
  has(name) {
    return this.#values.has(`${name}`);
  }
  /** @param {unknown} name @param {unknown} value */
  set(name, value) {
    parse(`x/${name}`, 'parameter name');
    this.#values.set(`${name}`, `${value}`);
  }
  /** @param {unknown} name */
  delete(name) {
    this.#values.delete(`${name}`);
  }
  keys() {
    return this.#values.keys();
  }
  values() {
    return this.#values.values();
  }
  entries() {
    return this.#values.entries();
  }
  [Symbol.iterator]() {
    return this.entries();
  }
  toString() {
    return serialize({ essence: '', parameters: this.#values }).slice(1);
  }
  toJSON() {
    return this.toString();
  }
}

class MIMEType {
  #essence;
  #params = new MIMEParams();

  /** @param {unknown} text */
  constructor(text) {
    const { essence, parameters } = parse(`${text}`);
    this.#essence = essence;
    for (const [name, value] of parameters) this.#params.set(name, value);
  }

  get essence() {
    return this.#essence;
  }
  get params() {
    return this.#params;
  }
  get type() {
    return this.#essence.split('/')[0];
  }
  set type(type) {
    this.#essence = parse(`${type}/${this.subtype}`).essence;
  }
  get subtype() {
    return this.#essence.split('/')[1];
  }
  set subtype(subtype) {
    this.#essence = parse(`${this.type}/${subtype}`, 'subtype').essence;
  }
  toString() {
    return serialize({ essence: this.#essence, parameters: new Map(this.#params.entries()) });
  }
  toJSON() {
    return this.toString();
  }
}

module.exports = { MIMEParams, MIMEType };
