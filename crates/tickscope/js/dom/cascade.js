// Which declaration of a property wins on an element: https://drafts.csswg.org/css-cascade/#cascade-sort

/** @import { Declaration, Rule, TreeNode } from './types.js' */
const native = require('native:dom');
const { styleSources } = require('./style-sources.js');
const { attributeOf, hasAttribute, rootOf, textOf } = require('./tree.js');

const IMPORTANT = 2 ** 40;
const INLINE = 2 ** 32;

/** @type {(element: TreeNode, pseudoClass: string) => boolean} */
const hasState = (element, pseudoClass) => require('./pseudo-classes.js').hasState(element, pseudoClass);

/** @type {(source: TreeNode) => { rules: Rule[] }} Of a `style`, or of a `link` to a file under the root. */
function sheetOf(source) {
  const key = source.tag === 'link' ? (attributeOf(source, 'href') ?? '') : textOf(source);
  if (source.sheet?.key !== key) {
    const css = source.tag === 'link' ? require('./resources.js').readLocal(key) : key;
    source.sheet = { key, rules: native.parseStyleSheet(css) };
  }
  return source.sheet;
}

/** @type {(root: TreeNode) => Rule[]} DEVIATION: sheets count in the order in which they were connected. */
const rulesFor = (root) =>
  [...styleSources].flatMap((source) => (rootOf(source) === root ? sheetOf(source).rules : []));

/** @type {(element: TreeNode, wanted: (name: string) => boolean) => Declaration[]} Those that apply, the strongest last. */
function declarationsFor(element, wanted) {
  /** @type {[number, Declaration][]} */
  const ranked = [];
  /** @type {(declarations: Declaration[], rankOf: () => number | null) => void} */
  const consider = (declarations, rankOf) => {
    const relevant = declarations.filter(({ name }) => wanted(name));
    const rank = relevant.length ? rankOf() : null;
    if (rank !== null) for (const it of relevant) ranked.push([rank + (it.important ? IMPORTANT : 0), it]);
  };
  for (const { selector, declarations } of rulesFor(rootOf(element))) {
    consider(declarations, () => native.specificity(selector, element, hasState));
  }
  if (hasAttribute(element, 'style'))
    consider(require('./style.js').inlineDeclarationsOf(element), () => INLINE);
  return ranked.toSorted(([a], [b]) => a - b).map(([, declaration]) => declaration);
}

/** @type {(element: TreeNode, property: string) => string | undefined} */
const cascadedValue = (element, property) =>
  declarationsFor(element, (name) => name === property).pop()?.value;

module.exports = { sheetOf, rulesFor, declarationsFor, cascadedValue, hasState };
