// The rules of a style sheet: https://drafts.csswg.org/cssom/#css-rules
// Each is a view of its text, which Rust parses. An edit writes the whole rule back to its sheet.

/** @import { Sheet } from './types.js' */
const native = require('native:dom');
const { INTERNAL, checkInternal, defineInterface, domException } = require('../web/idl.js');
const { defineList, makeLive } = require('./collections.js');

/** @typedef {{ text: string, list: RuleList }} State */

const TYPES = {
  STYLE_RULE: 1,
  CHARSET_RULE: 2,
  IMPORT_RULE: 3,
  MEDIA_RULE: 4,
  FONT_FACE_RULE: 5,
  PAGE_RULE: 6,
  KEYFRAMES_RULE: 7,
  KEYFRAME_RULE: 8,
  NAMESPACE_RULE: 10,
  SUPPORTS_RULE: 12,
};

class CSSRuleList {}
defineList(CSSRuleList);

/** The rules of a sheet, or of a rule that holds others. */
class RuleList {
  /** @type {(CSSRule | undefined)[]} The ones that the program has asked for. */
  #objects = [];
  /** @type {Sheet | undefined} */
  #viewed;
  #source;
  #changed;

  /**
   * @param {() => Sheet} source
   * @param {(css: string) => void} changed
   * @param {{ sheet: unknown, rule: CSSRule | null }} parents
   */
  constructor(source, changed, parents) {
    this.#source = source;
    this.#changed = changed;
    this.parents = parents;
    // Libraries read `length` before each insertion, so the indices are made only when one is asked for.
    const indices = new Proxy(/** @type {number[]} */ ([]), {
      get: (_, key) => (key === 'length' ? this.length : Number(key)),
    });
    this.object = makeLive(
      new CSSRuleList(),
      () => indices,
      (index) => this.#at(index),
    );
  }

  get #parsed() {
    const parsed = this.#source();
    if (parsed !== this.#viewed) [this.#viewed, this.#objects] = [parsed, []];
    return parsed;
  }
  get length() {
    return native.ruleCount(this.#parsed);
  }
  get texts() {
    return Array.from({ length: this.length }, (_, index) => native.ruleText(this.#parsed, index));
  }

  /** @param {number} index */
  #at(index) {
    const text = native.ruleText(this.#parsed, index) ?? '';
    const Class = CLASSES.get(/^@(?:-webkit-)?([\w-]+)/.exec(text)?.[1]) ?? CSSRule;
    return (this.#objects[index] ??= new Class(INTERNAL, { text, list: this }));
  }

  /** @type {(css: string, index: number) => number} */
  insert(css, index) {
    if (index > this.length) throw domException('IndexSizeError', `The sheet has no rule at index ${index}.`);
    if (!native.spliceRule(this.#parsed, index, css))
      throw domException('SyntaxError', `Failed to parse the rule '${css}'.`);
    if (index < this.#objects.length) this.#objects.splice(index, 0, undefined);
    this.#changed(css);
    return index;
  }

  /** @param {number} index */
  delete(index) {
    if (!native.spliceRule(this.#parsed, index))
      throw domException('IndexSizeError', `The sheet has no rule at index ${index}.`);
    this.#objects.splice(index, 1);
    this.#changed('');
  }

  /** @type {(rule: CSSRule, css: string) => string | undefined} Gives its new text, unless that is bad or the rule has left. */
  rewrite(rule, css) {
    const [parsed, index] = [this.#parsed, this.#objects.indexOf(rule)];
    if (index < 0 || !native.spliceRule(parsed, index, css)) return undefined;
    native.spliceRule(parsed, index + 1);
    this.#changed(css);
    return native.ruleText(parsed, index) ?? undefined;
  }
}

/** @type {(rule: any) => State} */
let stateOf;

class CSSRule {
  #state;

  static {
    stateOf = (rule) => rule.#state;
  }

  /**
   * @param {unknown} key
   * @param {State} state
   */
  constructor(key, state) {
    checkInternal(key);
    this.#state = state;
  }

  get cssText() {
    return this.#state.text;
  }
  get type() {
    const name = /^@(?:-webkit-)?([\w-]+)/.exec(this.#state.text)?.[1] ?? 'style';
    return Reflect.get(TYPES, `${name.replace('-', '_').toUpperCase()}_RULE`) ?? 0;
  }
  get parentRule() {
    return this.#state.list.parents.rule;
  }
  get parentStyleSheet() {
    return this.#state.list.parents.sheet;
  }
}

/** @type {(rule: CSSRule) => { head: string, body: string }} What stands before its braces, and inside them. */
function partsOf(rule) {
  const [, head, body = ''] = /^((?:\\.|"[^"]*"|[^{;])*?)\s*(?:\{(.*)\}|;)$/s.exec(stateOf(rule).text) ?? [
    '',
    '',
  ];
  return { head, body };
}

/** @type {(rule: CSSRule) => string} */
const preludeOf = (rule) => partsOf(rule).head.replace(/^@\S+\s*/, '');

/** @type {(rule: CSSRule, parts: { head?: string, body?: string }) => void} */
function edit(rule, parts) {
  const [state, { head, body }] = [stateOf(rule), { ...partsOf(rule), ...parts }];
  state.text = state.list.rewrite(rule, `${head} {${body}}`) ?? state.text;
}

/** @type {(rule: CSSRule) => unknown} */
function styleOf(rule) {
  const { createStyle, parse, serialize } = require('./style.js');
  return createStyle({
    read: () => parse(partsOf(rule).body),
    write: (all) => edit(rule, { body: serialize(all) }),
  });
}

class CSSStyleRule extends CSSRule {
  get selectorText() {
    return partsOf(this).head;
  }
  set selectorText(value) {
    edit(this, { head: `${value}` });
  }
  get style() {
    return styleOf(this);
  }
}

class CSSFontFaceRule extends CSSRule {
  get style() {
    return styleOf(this);
  }
}

class CSSImportRule extends CSSRule {
  get href() {
    return /^(?:url\()?["']?([^"')]*)/.exec(preludeOf(this))?.[1];
  }
}

/** @type {WeakMap<CSSRule, RuleList>} */
const innerLists = new WeakMap();

/** @param {CSSRule} rule */
function rulesIn(rule) {
  const known = innerLists.get(rule);
  if (known) return known;
  const parsed = native.parseStyleSheet(partsOf(rule).body);
  /** @type {RuleList} */
  const list = new RuleList(
    () => parsed,
    () => edit(rule, { body: list.texts.join('\n') }),
    { sheet: rule.parentStyleSheet, rule },
  );
  innerLists.set(rule, list);
  return list;
}

class CSSGroupingRule extends CSSRule {
  get cssRules() {
    return rulesIn(this).object;
  }
  /** @type {(css: unknown, index?: number) => number} */
  insertRule(css, index = 0) {
    return rulesIn(this).insert(`${css}`, index >>> 0);
  }
  /** @param {number} index */
  deleteRule(index) {
    rulesIn(this).delete(index >>> 0);
  }
}

class CSSKeyframesRule extends CSSRule {
  get name() {
    return preludeOf(this);
  }
  get cssRules() {
    return rulesIn(this).object;
  }
  /** @param {unknown} css */
  appendRule(css) {
    rulesIn(this).insert(`${css}`, rulesIn(this).length);
  }
}

class CSSConditionRule extends CSSGroupingRule {
  get conditionText() {
    return preludeOf(this);
  }
}

class MediaList {
  #read;
  #write;

  /**
   * @param {unknown} key
   * @param {() => string} read
   * @param {(text: string) => void} write
   */
  constructor(key, read, write) {
    checkInternal(key);
    this.#read = read;
    this.#write = write;
  }

  get #queries() {
    return this.#read()
      .split(',')
      .flatMap((query) => query.trim() || []);
  }
  get mediaText() {
    return this.#queries.join(', ');
  }
  set mediaText(text) {
    this.#write(`${text ?? ''}`);
  }
  get length() {
    return this.#queries.length;
  }
  /** @param {number} index */
  item(index) {
    return this.#queries[index] ?? null;
  }
  /** @param {unknown} query */
  appendMedium(query) {
    this.#write([...new Set([...this.#queries, `${query}`])].join(', '));
  }
  /** @param {unknown} query */
  deleteMedium(query) {
    this.#write(this.#queries.filter((it) => it !== `${query}`).join(', '));
  }
  toString() {
    return this.mediaText;
  }
  [Symbol.iterator]() {
    return this.#queries.values();
  }
}

class CSSMediaRule extends CSSConditionRule {
  get media() {
    return new MediaList(
      INTERNAL,
      () => preludeOf(this),
      (text) => edit(this, { head: `@media ${text}` }),
    );
  }
}
class CSSSupportsRule extends CSSConditionRule {}
class CSSContainerRule extends CSSConditionRule {}
class CSSLayerBlockRule extends CSSGroupingRule {
  get name() {
    return preludeOf(this);
  }
}

/** @type {Map<string | undefined, typeof CSSRule>} By the at-rule's name. */
const CLASSES = new Map(
  Object.entries({
    container: CSSContainerRule,
    'font-face': CSSFontFaceRule,
    import: CSSImportRule,
    keyframes: CSSKeyframesRule,
    layer: CSSLayerBlockRule,
    media: CSSMediaRule,
    supports: CSSSupportsRule,
  }),
);
CLASSES.set(undefined, CSSStyleRule);

defineInterface(CSSRule, TYPES);
for (const type of [CSSGroupingRule, CSSConditionRule, MediaList, ...CLASSES.values()]) defineInterface(type);

module.exports = {
  CSSConditionRule,
  CSSContainerRule,
  CSSFontFaceRule,
  CSSGroupingRule,
  CSSImportRule,
  CSSKeyframesRule,
  CSSLayerBlockRule,
  CSSMediaRule,
  CSSRule,
  CSSRuleList,
  CSSStyleRule,
  CSSSupportsRule,
  MediaList,
  RuleList,
};
