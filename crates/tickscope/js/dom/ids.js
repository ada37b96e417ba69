// Finds elements by id, and names the window's properties after them.

/** @import { TreeNode } from './types.js' */
const { Window } = require('../web/window.js');
const { wrap } = require('./node.js');
const { attributeOf, document, rootOf, subtreeOf } = require('./tree.js');

/** @type {Map<string, TreeNode[]>} The page's elements by id, those in shadow trees too. */
const elementsById = new Map();

/** https://html.spec.whatwg.org/#named-access-on-the-window-object */
const namedElements = Object.create(Object.getPrototypeOf(Window.prototype));
Object.setPrototypeOf(Window.prototype, namedElements);

/** @type {(root: TreeNode, id: string) => TreeNode | undefined} */
function elementById(root, id) {
  const known = root === document ? (elementsById.get(id) ?? []) : null;
  if (known && known.length < 2) return known.find((element) => rootOf(element) === root);
  return id ? subtreeOf(root).find((node) => attributeOf(node, 'id') === id) : undefined;
}

/** @type {(element: TreeNode, id: string | null) => void} */
function addId(element, id) {
  if (!id) return;
  elementsById.set(id, [...(elementsById.get(id) ?? []), element]);
  if (id in namedElements || rootOf(element) !== document) return;
  Object.defineProperty(namedElements, id, {
    configurable: true,
    get: () => wrap(elementById(document, id)) ?? undefined,
    set(value) {
      Object.defineProperty(this, id, { value, writable: true, enumerable: true, configurable: true });
    },
  });
}

/** @type {(element: TreeNode, id: string | null) => void} */
function removeId(element, id) {
  if (!id) return;
  const others = elementsById.get(id)?.filter((it) => it !== element);
  if (others?.length) return void elementsById.set(id, others);
  elementsById.delete(id);
  delete namedElements[id];
}

/** @type {(id: string) => TreeNode[]} In no order. */
const elementsWithId = (id) => elementsById.get(id) ?? [];

module.exports = { elementById, elementsWithId, addId, removeId };
