/** @import { TreeNode } from './types.js' */
const tree = require('./tree.js');

const { DOCTYPE, DOCUMENT, ELEMENT } = tree;

/** @type {(node: TreeNode, owner: TreeNode) => TreeNode} */
function copyOne(node, owner) {
  if (node.type === DOCUMENT)
    return Object.assign(tree.createDocument(), { isXml: node.isXml, quirks: node.quirks });
  const copy =
    node.type === ELEMENT
      ? tree.createElement(owner, node.name, node.namespace, node.is)
      : tree.createNode(owner, node.type, node.name, node.data);
  copy.prefix = node.prefix;
  for (const { name, localName, namespace, value } of node.attributes) {
    tree.changeAttribute(copy, { name, localName, namespace, value }, value);
  }
  const { value, checked, publicId, systemId, started } = node;
  if (node.type === DOCTYPE) Object.assign(copy, { publicId, systemId });
  if (node.tag === 'input' || node.tag === 'textarea') Object.assign(copy, { value, checked });
  if (node.tag === 'script') copy.started = started;
  return copy;
}

/** @type {(node: TreeNode, deep: boolean, owner: TreeNode) => TreeNode} */
function copyTree(node, deep, owner) {
  const copy = copyOne(node, owner);
  if (node.shadow?.clonable) {
    const { mode, delegatesFocus } = node.shadow;
    copyChildren(
      node.shadow,
      require('./slots.js').attachShadow(copy, { mode, delegatesFocus, clonable: true }),
    );
  }
  if (deep) copyChildren(node.content ?? node, copy.content ?? copy);
  return copy;
}

/** @type {(from: TreeNode, to: TreeNode) => void} */
function copyChildren(from, to) {
  for (let child = from.first; child; child = child.next)
    tree.relink(to, [copyTree(child, true, to.document)], null, []);
}

/**
 * https://dom.spec.whatwg.org/#concept-node-clone
 * @type {(node: TreeNode, deep: boolean, owner?: TreeNode) => TreeNode}
 */
function clone(node, deep, owner = node.document) {
  const copy = copyTree(node, deep, owner);
  tree.react();
  return copy;
}

module.exports = { clone };
