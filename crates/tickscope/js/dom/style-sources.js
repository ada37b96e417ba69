// Which style sheets a tree has.

/** @import { Sheet, TreeNode } from './types.js' */
const native = require('native:dom');
const { attributeOf, rootOf, tell, textOf } = require('./tree.js');

/** @type {Set<TreeNode>} The page's `style` elements, its links to sheets, and the roots that have adopted some. */
const styleSources = new Set();
/** @type {Map<TreeNode, TreeNode[]> | undefined} The elements among them, by root. */
let byRoot;

/** @type {(source: TreeNode, present: boolean) => void} Also for one whose text has changed. */
function setSource(source, present) {
  if (present) styleSources.add(source);
  else if (!styleSources.delete(source)) return;
  source.sheetIsCurrent = false;
  byRoot = undefined;
}

/** @type {(source: TreeNode) => Sheet} Of a `style`, or of a `link` to a file under the root. */
function sheetOf(source) {
  if (source.sheet && source.sheetIsCurrent) return source.sheet.parsed;
  const key = source.tag === 'link' ? (attributeOf(source, 'href') ?? '') : textOf(source);
  if (source.sheet?.key !== key) {
    const css = source.tag === 'link' ? require('./resources.js').readLocal(key) : key;
    source.sheet = { key, parsed: native.parseStyleSheet(css) };
  }
  source.sheetIsCurrent = true;
  return source.sheet.parsed;
}

/** @type {(root: TreeNode) => TreeNode[]} DEVIATION: sheets count in the order in which they were connected. */
function ownersIn(root) {
  byRoot ??= Map.groupBy(
    [...styleSources].filter((source) => source.parent),
    rootOf,
  );
  return byRoot.get(root) ?? [];
}

/** @type {(root: TreeNode) => Sheet[]} */
function sheetsOf(root) {
  const owners = ownersIn(root).filter((owner) => {
    const media = attributeOf(owner, 'media');
    return !media || require('./media-queries.js').matchesMedia(media);
  });
  return [...owners.map(sheetOf), ...(root.adopted ?? []).map(({ parsed }) => parsed)];
}

/** What a read of a computed style or a size forces. */
function flushStyles() {
  tell.stylesNeeded?.();
}

module.exports = { styleSources, setSource, sheetOf, ownersIn, sheetsOf, flushStyles };
