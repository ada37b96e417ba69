// As much of a style sheet as CSS-in-JS libraries and web components use. A rule shows only its text.

/** @import { Sheet, TreeNode } from './types.js' */
const native = require('native:dom');
const loop = require('native:loop');
const { INTERNAL, defineInterface, domException } = require('../web/idl.js');
const { defineList, makeLive } = require('./collections.js');
const { noteCss } = require('./effects.js');
const { nodeOf, partOf, wrap } = require('./node.js');
const { ownersIn, setSource, sheetOf, styleSources } = require('./style-sources.js');
const { tell } = require('./tree.js');

class CSSRuleList {}
defineList(CSSRuleList);

function noteChange(css = '') {
  noteCss(css);
  loop.invalidate();
  tell.viewChanged?.();
}

/** @type {(sheet: any) => { parsed: Sheet }} */
let toAdoptable;

/** https://drafts.csswg.org/cssom/#the-cssstylesheet-interface */
class CSSStyleSheet {
  /** @type {TreeNode | undefined} */
  #owner;
  /** The rules of a constructed sheet. */
  #own = { parsed: native.parseStyleSheet('') };

  static {
    toAdoptable = (sheet) => {
      if (!(#own in Object(sheet))) throw new TypeError("The value is not of type 'CSSStyleSheet'.");
      if (sheet.#owner) throw domException('NotAllowedError', 'The style sheet is not a constructed one.');
      return sheet.#own;
    };
  }

  /** @param {[key?: unknown, owner?: TreeNode]} internal */
  constructor(...[key, owner]) {
    if (key === INTERNAL) this.#owner = owner;
  }

  get #parsed() {
    return this.#owner ? sheetOf(this.#owner) : this.#own.parsed;
  }

  get ownerNode() {
    return wrap(this.#owner);
  }
  get cssRules() {
    /** @param {number} index */
    const ruleAt = (index) => {
      const cssText = native.ruleText(this.#parsed, index) ?? '';
      return {
        cssText,
        selectorText: cssText[0] === '@' ? undefined : cssText.slice(0, cssText.indexOf(' {')),
      };
    };
    // Libraries read `length` before each insertion, so the indices are made only when one is asked for.
    const indices = () =>
      new Proxy(/** @type {number[]} */ ([]), {
        get: (_, key) => (key === 'length' ? native.ruleCount(this.#parsed) : Number(key)),
      });
    return makeLive(new CSSRuleList(), indices, ruleAt);
  }

  /** @type {(css: unknown, index?: number) => number} */
  insertRule(css, index = 0) {
    if (index >>> 0 > native.ruleCount(this.#parsed))
      throw domException('IndexSizeError', `The sheet has no rule at index ${index}.`);
    if (!native.spliceRule(this.#parsed, index >>> 0, `${css}`))
      throw domException('SyntaxError', `Failed to parse the rule '${css}'.`);
    noteChange(`${css}`);
    return index >>> 0;
  }
  /** @param {number} index */
  deleteRule(index) {
    if (!native.spliceRule(this.#parsed, index >>> 0))
      throw domException('IndexSizeError', `The sheet has no rule at index ${index}.`);
    noteChange();
  }

  /** @param {unknown} css */
  replaceSync(css) {
    toAdoptable(this).parsed = native.parseStyleSheet(`${css}`);
    noteChange(`${css}`);
  }
  /** @param {unknown} css */
  replace(css) {
    return new Promise((resolve) => {
      toAdoptable(this).parsed = native.parseStyleSheet(`${css}`);
      noteChange(`${css}`);
      resolve(this);
    });
  }
}
defineInterface(CSSStyleSheet);

/** @type {(owner: unknown) => CSSStyleSheet} */
const sheetObjectOf = (owner) => partOf(owner, 'sheet', (node) => new CSSStyleSheet(INTERNAL, node));

class StyleOwner {
  get sheet() {
    return styleSources.has(nodeOf(this)) ? sheetObjectOf(this) : null;
  }
}

/** @type {(root: TreeNode) => unknown[]} An array that keeps the root's sheets in step with it. */
function makeAdoptedList(root) {
  return new Proxy(/** @type {unknown[]} */ ([]), {
    set(list, key, value) {
      if (key !== 'length') toAdoptable(value);
      Reflect.set(list, key, value);
      root.adopted = list.flatMap(toAdoptable);
      setSource(root, list.length > 0);
      noteChange();
      return true;
    },
  });
}

class StyleScope {
  get styleSheets() {
    const sheets = ownersIn(nodeOf(this)).map((owner) => sheetObjectOf(wrap(owner)));
    return Object.assign(sheets, { item: (/** @type {number} */ index) => sheets[index] ?? null });
  }
  get adoptedStyleSheets() {
    return partOf(this, 'adoptedStyleSheets', makeAdoptedList);
  }
  set adoptedStyleSheets(sheets) {
    partOf(this, 'adoptedStyleSheets', makeAdoptedList).splice(0, Infinity, ...sheets);
  }
}

module.exports = { CSSStyleSheet, StyleOwner, StyleScope };
