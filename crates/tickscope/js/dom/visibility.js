// Whether an element is shown, and whether a user can reach it.

/** @import { TreeNode } from './types.js' */
const { modals, popovers } = require('./attention.js');
const { styleSources } = require('./style-sources.js');
const { ELEMENT, attributeOf, hasAttribute, isInPage, lineageOf } = require('./tree.js');

const NEVER_SHOWN = [
  'base',
  'datalist',
  'head',
  'link',
  'meta',
  'noscript',
  'script',
  'style',
  'template',
  'title',
];

/** @type {(element: TreeNode, property: string) => string | undefined} Most pages never load the cascade. */
function declared(element, property) {
  if (!styleSources.size && !attributeOf(element, 'style')?.includes(property)) return undefined;
  const value = require('./cascade.js').cascadedValue(element, property);
  if (value?.includes('var(')) return require('./specified-style.js').substituteVariables(element, value);
  return value?.startsWith('revert') ? undefined : value;
}

/** @type {(element: TreeNode, property: string) => string | undefined} */
function inherited(element, property) {
  for (const node of lineageOf(element, true)) {
    const value = node.type === ELEMENT ? declared(node, property) : undefined;
    if (value && value !== 'inherit' && value !== 'unset') return value;
  }
}

/** @type {(element: TreeNode) => boolean} */
const isHiddenByDefault = (element) =>
  NEVER_SHOWN.includes(element.tag) ||
  hasAttribute(element, 'hidden') ||
  (!popovers.includes(element) &&
    (element.tag === 'dialog' ? !hasAttribute(element, 'open') : hasAttribute(element, 'popover')));

/** @type {(node: TreeNode) => boolean} */
const isFoldedAway = ({ parent, tag }) =>
  parent?.tag === 'details' && tag !== 'summary' && !hasAttribute(parent, 'open');

/** @type {(visibility: string | undefined) => boolean} */
const isInvisible = (visibility) => visibility === 'hidden' || visibility === 'collapse';

/** @type {(element: TreeNode) => boolean} */
function isRendered(element) {
  return (
    isInPage(element) &&
    lineageOf(element, true).every((node) => {
      if (node.type !== ELEMENT) return true;
      if (isFoldedAway(node)) return false;
      const display = declared(node, 'display');
      return display ? display !== 'none' : !isHiddenByDefault(node);
    })
  );
}

/** @type {(element: TreeNode) => string | undefined} Why a user can't reach it, if so. */
function obstacleTo(element) {
  if (!isRendered(element) || isInvisible(inherited(element, 'visibility'))) return 'hidden';
  const lineage = lineageOf(element, true);
  if (lineage.some((node) => hasAttribute(node, 'inert'))) return 'inert';
  const modal = modals.findLast(isInPage);
  return modal && !lineage.includes(modal) ? 'behind a modal dialog' : undefined;
}

/** @type {(node: TreeNode) => boolean} */
const takesPointer = (node) =>
  node.type === ELEMENT && isRendered(node) && inherited(node, 'pointer-events') !== 'none';

module.exports = {
  declared,
  inherited,
  isFoldedAway,
  isInvisible,
  isHiddenByDefault,
  isRendered,
  obstacleTo,
  takesPointer,
};
