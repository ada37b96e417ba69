// Which declaration of a property wins on an element: https://drafts.csswg.org/css-cascade/#cascade-sort

/** @import { Declaration, Matched, TreeNode } from './types.js' */
const native = require('native:dom');
const { sheetsOf } = require('./style-sources.js');
const { hasAttribute, rootOf } = require('./tree.js');

// Each of these outranks all below it. A specificity is less than `LAYER`.
const IMPORTANT = 2 ** 44;
const INLINE = 2 ** 42;
const OUTER_TREE = 2 ** 41;
const UNLAYERED = 2 ** 40;
const LAYER = 2 ** 30;

/** @type {Parameters<typeof native.select>[2]} */
const hasState = (...args) => require('./pseudo-classes.js').hasState(...args);
/** @type {(query: string) => boolean} */
const matchesMedia = (query) => require('./media-queries.js').matchesMedia(query);

/** @type {(element: TreeNode, prefix: string) => Declaration[]} Those that apply and begin so, the strongest last. */
function declarationsFor(element, prefix) {
  /** @type {{ rank: number, declaration: Declaration }[]} */
  const ranked = [];
  /** @type {(declaration: Declaration, rank: number) => void} */
  const add = (declaration, rank) =>
    void ranked.push({ declaration, rank: rank + (declaration.important ? IMPORTANT : 0) });
  /** @type {(root: TreeNode, asHost: boolean) => void} */
  const addFrom = (root, asHost) => {
    for (const sheet of sheetsOf(root)) {
      for (const matched of native.matchRules(sheet, element, hasState, prefix, asHost)) {
        if (matched.media.every(matchesMedia)) add(matched, rankOf(matched) + (asHost ? 0 : OUTER_TREE));
      }
    }
  };
  if (element.shadow) addFrom(element.shadow, true);
  addFrom(rootOf(element), false);
  if (hasAttribute(element, 'style')) {
    for (const it of require('./style.js').inlineDeclarationsOf(element))
      if (it.name.startsWith(prefix)) add(it, INLINE);
  }
  return ranked.sort((a, b) => a.rank - b.rank).map(({ declaration }) => declaration);
}

/** @type {(matched: Matched) => number} */
const rankOf = ({ specificity, layer }) =>
  specificity + (typeof layer === 'number' ? layer * LAYER : UNLAYERED);

/** @type {(element: TreeNode, property: string) => string | undefined} */
const cascadedValue = (element, property) =>
  declarationsFor(element, property).findLast(({ name }) => name === property)?.value;

module.exports = { declarationsFor, cascadedValue };
