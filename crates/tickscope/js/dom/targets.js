// The page, as the search for a gesture's element sees it.

/** @import { TreeNode } from './types.js' */
const native = require('native:dom');
const { locator } = require('../locators/locate.js');
const { buttonType, isDisabled, isTextField, labeledControlOf } = require('./controls.js');
const { wrap } = require('./node.js');
const tree = require('./tree.js');
const { isRendered, obstacleTo } = require('./visibility.js');

/** @type {(element: TreeNode, state: string) => boolean} */
const hasState = (element, state) => require('./pseudo-classes.js').hasState(element, state);

/** @param {TreeNode} node */
function valueOf(node) {
  if (node.tag === 'input' || node.tag === 'textarea') return require('./value.js').valueOf(node);
  if (node.tag === 'option') return require('./select.js').optionValue(node);
  if (node.tag !== 'select') return undefined;
  const [chosen] = require('./select.js').selectedOptionsOf(node);
  return chosen ? tree.textOf(chosen) : '';
}

/** @type {import('../locators/types.js').Dom<TreeNode>} */
const dom = {
  document: tree.document,
  query: (root, css) => native.select(css, root, hasState, 'all'),
  childrenOf: tree.childrenOf,
  parentOf: (node) => node.parent ?? node.host ?? null,
  shadowOf: (node) => (node.shadow?.mode === 'open' ? node.shadow : null),
  tagOf: (node) => (node.type === tree.ELEMENT ? node.name : ''),
  attributeOf: tree.attributeOf,
  dataOf(node) {
    if (node.type === tree.TEXT) return node.data;
    return node.tag === 'input' && buttonType(node) ? valueOf(node) : undefined;
  },
  shownTextOf(node) {
    if (node.type === tree.TEXT) return node.data;
    return node.type === tree.ELEMENT && isRendered(node) ? (wrap(node).innerText ?? tree.textOf(node)) : '';
  },
  valueOf,
  controlOf: labeledControlOf,
  obstacleTo,
  isDisabled,
  isReadOnly: (element) => isTextField(element) && tree.hasAttribute(element, 'readonly'),
};

module.exports = locator(dom);
