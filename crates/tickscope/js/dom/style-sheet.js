// As much of a style sheet as CSS-in-JS libraries use. UNSUPPORTED: constructed sheets.

/** @import { Rule, TreeNode } from './types.js' */
const native = require('native:dom');
const loop = require('native:loop');
const { INTERNAL, checkInternal, defineInterface, domException } = require('../web/idl.js');
const { sheetOf } = require('./cascade.js');
const { noteCss } = require('./effects.js');
const { nodeOf, partOf, wrap } = require('./node.js');

/** https://drafts.csswg.org/cssom/#the-cssstylesheet-interface */
class CSSStyleSheet {
  #owner;

  /**
   * @param {unknown} key
   * @param {TreeNode} owner
   */
  constructor(key, owner) {
    checkInternal(key);
    this.#owner = owner;
  }

  get ownerNode() {
    return wrap(this.#owner);
  }
  get cssRules() {
    return sheetOf(this.#owner).rules.map(({ selector, declarations }) => ({
      selectorText: selector,
      cssText: `${selector} { ${declarations.map(({ name, value }) => `${name}: ${value}; `).join('')}}`,
    }));
  }

  /** @type {(index: number, removed: number, ...added: Rule[]) => void} */
  #splice(index, removed, ...added) {
    const { rules } = sheetOf(this.#owner);
    if (index + removed > rules.length)
      throw domException('IndexSizeError', `The sheet has no rule at index ${index}.`);
    rules.splice(index, removed, ...added);
    loop.invalidate();
  }

  /** @type {(css: unknown, index?: number) => number} */
  insertRule(css, index = 0) {
    const [rule] = native.parseStyleSheet(`${css}`);
    if (!rule) throw domException('SyntaxError', `Failed to parse the rule '${css}'.`);
    noteCss(`${css}`);
    this.#splice(index >>> 0, 0, rule);
    return index >>> 0;
  }
  /** @param {number} index */
  deleteRule(index) {
    this.#splice(index >>> 0, 1);
  }
}
defineInterface(CSSStyleSheet);

class StyleOwner {
  get sheet() {
    return nodeOf(this).connected
      ? partOf(this, 'sheet', (owner) => new CSSStyleSheet(INTERNAL, owner))
      : null;
  }
}

module.exports = { CSSStyleSheet, StyleOwner };
