// Which declaration of a property wins on an element: https://drafts.csswg.org/css-cascade/#cascade-sort

/** @import { Declaration, Matched, TreeNode } from './types.js' */
const native = require('native:dom');
const { rulesOf } = require('./style-sources.js');
const { hasAttribute, rootOf } = require('./tree.js');

// Each of these outranks all below it. A specificity is less than `LAYER`.
const IMPORTANT = 2 ** 44;
const INLINE = 2 ** 42;
const OUTER_TREE = 2 ** 41;
const UNLAYERED = 2 ** 40;
const LAYER = 2 ** 30;

/** @type {Parameters<typeof native.select>[2]} */
const hasState = (...args) => require('./pseudo-classes.js').hasState(...args);

/** @type {(element: TreeNode, prefix: string) => Declaration[]} Those that apply and begin so, or are `all`; the strongest last. */
function declarationsFor(element, prefix) {
  /** @type {{ rank: number, declaration: Declaration }[]} */
  const ranked = [];
  /** @type {(declaration: Declaration, rank: number) => void} */
  const add = (declaration, rank) =>
    void ranked.push({ declaration, rank: rank + (declaration.important ? IMPORTANT : 0) });
  /** @type {(root: TreeNode, asHost: boolean) => void} */
  const addFrom = (root, asHost) => {
    const rules = rulesOf(root);
    for (const matched of rules ? native.matchRules(rules, element, hasState, prefix, asHost) : []) {
      if (matched.conditions.every((condition) => require('./conditions.js').holds(condition, element)))
        add(matched, rankOf(matched) + (asHost ? 0 : OUTER_TREE));
    }
  };
  if (element.shadow) addFrom(element.shadow, true);
  addFrom(rootOf(element), false);
  if (hasAttribute(element, 'style')) {
    for (const it of require('./style.js').inlineDeclarationsOf(element))
      if (it.name.startsWith(prefix) || it.name === 'all') add(it, INLINE);
  }
  return ranked.sort((a, b) => a.rank - b.rank).map(({ declaration }) => declaration);
}

/** @type {(matched: Matched) => number} */
function rankOf({ specificity, layer, important }) {
  const ofLayer = typeof layer === 'number' ? layer * LAYER : UNLAYERED;
  return specificity + (important ? UNLAYERED - ofLayer : ofLayer);
}

/** @type {(element: TreeNode, property: string) => string | undefined} */
function cascadedValue(element, property) {
  const declarations = declarationsFor(element, prefixOf(property));
  const last = declarations.at(-1);
  if (!last || last.name === property) return last?.value;
  return require('./properties.js').valueIn(declarations, property);
}

/** @type {(property: string) => string} What it and its shorthands begin with. */
function prefixOf(property) {
  if (/^(top|right|bottom|left|row-gap|column-gap)$/.test(property)) return '';
  return /^(background|border|container|flex|margin|overflow|padding)/.exec(property)?.[0] ?? property;
}

module.exports = { declarationsFor, cascadedValue };
