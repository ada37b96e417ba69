/** @import { TreeNode } from './types.js' */
const { INTERNAL, checkInternal, domException } = require('../web/idl.js');
const { defineList, makeLive } = require('./collections.js');
const { nodeOf, partOf } = require('./node.js');
const { attributeOf, hasAttribute, setAttribute } = require('./tree.js');

const PLACE = Symbol('element and attribute');

/** @type {(list: DOMTokenList) => Set<string>} */
const read = (list) => new Set(attributeOf(...list[PLACE])?.match(/[^ \t\n\f\r]+/g));

/** @type {(list: DOMTokenList, tokens: Set<string>) => void} */
function write(list, tokens) {
  if (tokens.size || hasAttribute(...list[PLACE])) setAttribute(...list[PLACE], [...tokens].join(' '));
}

/** @param {unknown} value */
function toToken(value) {
  const token = `${value}`;
  if (!token) throw domException('SyntaxError', 'The token provided must not be empty.');
  if (!/[ \t\n\f\r]/.test(token)) return token;
  throw domException(
    'InvalidCharacterError',
    `The token provided ('${token}') contains HTML space characters.`,
  );
}

/** https://dom.spec.whatwg.org/#interface-domtokenlist */
class DOMTokenList {
  /**
   * @param {unknown} key
   * @param {[element: TreeNode, attribute: string]} place
   */
  constructor(key, place) {
    checkInternal(key);
    this[PLACE] = place;
  }

  get value() {
    return attributeOf(...this[PLACE]) ?? '';
  }
  set value(value) {
    setAttribute(...this[PLACE], `${value}`);
  }
  toString() {
    return this.value;
  }

  /** @param {unknown} token */
  contains(token) {
    return read(this).has(`${token}`);
  }

  /** @param {unknown[]} tokens */
  add(...tokens) {
    write(this, new Set([...read(this), ...tokens.map(toToken)]));
  }

  /** @param {unknown[]} tokens */
  remove(...tokens) {
    const present = read(this);
    for (const token of tokens.map(toToken)) present.delete(token);
    write(this, present);
  }

  /** @type {(value: unknown, force?: unknown) => boolean} */
  toggle(value, force) {
    const token = toToken(value);
    const tokens = read(this);
    const wanted = force === undefined ? !tokens.has(token) : !!force;
    if (wanted === tokens.has(token)) return wanted;
    tokens[wanted ? 'add' : 'delete'](token);
    write(this, tokens);
    return wanted;
  }

  /** @type {(old: unknown, replacement: unknown) => boolean} */
  replace(old, replacement) {
    const [from, to] = [old, replacement].map(toToken);
    const tokens = read(this);
    if (tokens.has(from)) write(this, new Set([...tokens].map((token) => (token === from ? to : token))));
    return tokens.has(from);
  }

  /** @param {unknown} token */
  supports(token) {
    if (this[PLACE][1] !== 'rel') throw new TypeError('DOMTokenList has no supported tokens.');
    return /^(stylesheet|preload|modulepreload|prefetch|noopener|noreferrer)$/i.test(`${token}`);
  }
}
defineList(DOMTokenList, true);

/** @type {(holder: unknown, attribute: string) => unknown} */
function tokenListOf(holder, attribute) {
  return partOf(holder, attribute, (element) => {
    const list = new DOMTokenList(INTERNAL, [element, attribute]);
    return makeLive(list, () => [...read(list)], String);
  });
}

class ClassList {
  get part() {
    return tokenListOf(this, 'part');
  }
  set part(value) {
    setAttribute(nodeOf(this), 'part', `${value}`);
  }
  get classList() {
    return tokenListOf(this, 'class');
  }
  set classList(value) {
    setAttribute(nodeOf(this), 'class', `${value}`);
  }
}

class RelList {
  get relList() {
    return tokenListOf(this, 'rel');
  }
}

class Sandbox {
  get sandbox() {
    return tokenListOf(this, 'sandbox');
  }
  set sandbox(value) {
    setAttribute(nodeOf(this), 'sandbox', `${value}`);
  }
}

class OutputFor {
  get htmlFor() {
    return tokenListOf(this, 'for');
  }
  set htmlFor(value) {
    setAttribute(nodeOf(this), 'for', `${value}`);
  }
}

module.exports = { ClassList, RelList, Sandbox, OutputFor, DOMTokenList };
