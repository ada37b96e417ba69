// Which style sheets a tree has.

/** @import { Sheet, TreeNode } from './types.js' */
const native = require('native:dom');
const { attributeOf, rootOf, tell, textOf } = require('./tree.js');

/** @type {Set<TreeNode>} The page's `style` elements, its links to sheets, and the roots that have adopted some. */
const styleSources = new Set();
/** @type {Map<TreeNode, object> | undefined} For each root that has sheets. */
let indexes;
/** @type {Set<TreeNode>} The elements that have come since, and whose sheets aren't indexed yet. */
const added = new Set();

/** @type {(source: TreeNode, present: boolean) => void} Also for one whose text has changed. */
function setSource(source, present) {
  if (!present && !styleSources.delete(source)) return;
  // CSS-in-JS adds sheets by the thousand, and that must not cost a new index each.
  const isNew = present && source.parent && (added.has(source) || !styleSources.has(source));
  if (present) styleSources.add(source);
  source.sheetIsCurrent = false;
  if (isNew && !rootOf(source).adopted) added.add(source);
  else indexes = undefined;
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
const ownersIn = (root) => [...styleSources].filter((source) => source.parent && rootOf(source) === root);

/** @type {(root: TreeNode) => object | undefined} */
function rulesOf(root) {
  if (indexes && !added.size) return indexes.get(root);
  const sources = indexes ? [...added] : [...styleSources];
  const known = (indexes ??= new Map());
  added.clear();
  /** @type {(scope: TreeNode, sheet: Sheet, media: string) => void} */
  const add = (scope, sheet, media) => {
    if (!known.has(scope)) known.set(scope, native.createRuleIndex());
    native.indexSheet(known.get(scope), sheet, media);
  };
  for (const owner of sources)
    if (owner.parent && !owner.sheetIsDisabled)
      add(rootOf(owner), sheetOf(owner), attributeOf(owner, 'media') ?? '');
  for (const scope of sources) for (const { parsed } of scope.adopted ?? []) add(scope, parsed, '');
  return known.get(root);
}

/** For a change to a sheet that neither its element nor `native.spliceRule` shows. */
function forgetRules() {
  indexes = undefined;
}

/** What a read of a computed style or a size forces. */
function flushStyles() {
  tell.stylesNeeded?.();
}

module.exports = { styleSources, setSource, sheetOf, ownersIn, rulesOf, forgetRules, flushStyles };
