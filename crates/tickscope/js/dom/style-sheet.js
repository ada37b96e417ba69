// Style sheets as the program sees them. `css-rules.js` has their rules.

/** @import { Sheet, TreeNode } from './types.js' */
const native = require('native:dom');
const loop = require('native:loop');
const { INTERNAL, checkInternal, defineInterface, domException } = require('../web/idl.js');
const { defineList, makeLive } = require('./collections.js');
const { MediaList, RuleList } = require('./css-rules.js');
const { noteCss } = require('./effects.js');
const { nodeOf, partOf, wrap } = require('./node.js');
const { forgetRules, ownersIn, setSource, sheetOf, styleSources } = require('./style-sources.js');
const { attributeOf, setAttribute, tell } = require('./tree.js');

class StyleSheetList {}
defineList(StyleSheetList);

function noteChange(css = '') {
  noteCss(css);
  loop.invalidate();
  tell.viewChanged?.();
}

/** @type {(sheet: any) => { parsed: Sheet }} */
let toAdoptable;

/** https://drafts.csswg.org/cssom/#the-stylesheet-interface */
class StyleSheet {
  #owner;

  /**
   * @param {unknown} key
   * @param {TreeNode | undefined} owner
   */
  constructor(key, owner) {
    checkInternal(key);
    this.#owner = owner;
  }

  get type() {
    return 'text/css';
  }
  get ownerNode() {
    return wrap(this.#owner);
  }
  get parentStyleSheet() {
    return null;
  }
  get href() {
    return this.#owner?.tag === 'link' ? wrap(this.#owner).href : null;
  }
  get title() {
    return this.#owner ? attributeOf(this.#owner, 'title') : null;
  }
  get media() {
    const owner = this.#owner;
    return new MediaList(
      INTERNAL,
      () => (owner && attributeOf(owner, 'media')) ?? '',
      (text) => owner && setAttribute(owner, 'media', text),
    );
  }
  get disabled() {
    return !!this.#owner?.sheetIsDisabled;
  }
  set disabled(value) {
    if (!this.#owner || this.disabled === !!value) return;
    this.#owner.sheetIsDisabled = !!value;
    forgetRules();
    noteChange();
  }
}
defineInterface(StyleSheet);

/** https://drafts.csswg.org/cssom/#the-cssstylesheet-interface */
class CSSStyleSheet extends StyleSheet {
  /** @type {TreeNode | undefined} */
  #owner;
  /** The rules of a constructed sheet. */
  #own = { parsed: native.parseStyleSheet('') };
  #rules = new RuleList(() => (this.#owner ? sheetOf(this.#owner) : this.#own.parsed), noteChange, {
    sheet: this,
    rule: null,
  });

  static {
    toAdoptable = (sheet) => {
      if (!(#own in Object(sheet))) throw new TypeError("The value is not of type 'CSSStyleSheet'.");
      if (sheet.#owner) throw domException('NotAllowedError', 'The style sheet is not a constructed one.');
      return sheet.#own;
    };
  }

  /** @param {[key?: unknown, owner?: TreeNode]} internal */
  constructor(...[key, owner]) {
    super(INTERNAL, key === INTERNAL ? owner : undefined);
    if (key === INTERNAL) this.#owner = owner;
  }

  get ownerRule() {
    return null;
  }
  get cssRules() {
    return this.#rules.object;
  }
  get rules() {
    return this.#rules.object;
  }
  /** @type {(css: unknown, index?: number) => number} */
  insertRule(css, index = 0) {
    return this.#rules.insert(`${css}`, index >>> 0);
  }
  /** @param {number} index */
  deleteRule(index) {
    this.#rules.delete(index >>> 0);
  }
  addRule(selector = 'undefined', body = 'undefined', index = this.#rules.length) {
    this.#rules.insert(`${selector} { ${body} }`, index >>> 0);
    return -1;
  }
  removeRule(index = 0) {
    this.#rules.delete(index >>> 0);
  }

  /** @param {string} css */
  #replace(css) {
    toAdoptable(this).parsed = native.parseStyleSheet(css);
    forgetRules();
    noteChange(css);
  }
  /** @param {unknown} css */
  replaceSync(css) {
    this.#replace(`${css}`);
  }
  /** @param {unknown} css */
  replace(css) {
    return new Promise((resolve) => {
      this.#replace(`${css}`);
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
    return partOf(this, 'styleSheets', (root) =>
      makeLive(
        new StyleSheetList(),
        () => ownersIn(root),
        (owner) => sheetObjectOf(wrap(owner)),
      ),
    );
  }
  get adoptedStyleSheets() {
    return partOf(this, 'adoptedStyleSheets', makeAdoptedList);
  }
  set adoptedStyleSheets(sheets) {
    partOf(this, 'adoptedStyleSheets', makeAdoptedList).splice(0, Infinity, ...sheets);
  }
}

module.exports = { CSSStyleSheet, StyleSheet, StyleSheetList, StyleOwner, StyleScope };
