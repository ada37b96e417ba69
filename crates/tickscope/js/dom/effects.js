// What the page does when its tree changes: it repaints, and names globals after ids.

/** @import { TreeNode } from './types.js' */
const loop = require('native:loop');
const { Window } = require('../web/window.js');
const { attributeOf, document, isInPage, rootOf, subtreeOf, textOf, watchers } = require('./tree.js');
require('./load-triggers.js');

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
    get: () => require('./node.js').wrap(elementById(document, id)) ?? undefined,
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

/** @type {Set<TreeNode>} The page's `style` elements, and its links to sheets. */
const styleSources = new Set();
/** @type {typeof import('./motion.js') | undefined} */
let motion;

/** @param {string} css */
function noteCss(css) {
  if (css.includes('transition') || css.includes('animation')) motion ??= require('./motion.js');
}

/** @param {TreeNode} element */
function offerStyles(element) {
  const isSheetLink = element.tag === 'link' && attributeOf(element, 'rel') === 'stylesheet';
  if (!isSheetLink && element.name !== 'style') return;
  styleSources.add(element);
  noteCss(
    isSheetLink ? require('./resources.js').readLocal(attributeOf(element, 'href') ?? '') : textOf(element),
  );
}

/** What a read of a computed style or a size forces. */
const flushStyles = () => motion?.updateStyles();

/** @type {(control: TreeNode, property: string, from: string, to: string) => void} For state that no attribute holds. */
function noteState(control, property, from, to) {
  if (from === to || !isInPage(control)) return;
  loop.invalidate();
  if (loop.tracing) require('./changes.js').record(control, property, from, to);
}

watchers.push({
  children({ parent }) {
    if (!isInPage(parent)) return;
    loop.invalidate();
    offerStyles(parent);
  },
  data(node) {
    if (isInPage(node)) loop.invalidate();
  },
  attribute(element, { name }, old, value) {
    if (name.startsWith('on')) require('./handlers.js').setInlineHandler(element, name, value);
    if (name === 'style' && value) noteCss(value);
    if (name === 'open' && element.tag === 'details' && (old === null || value === null)) {
      require('./disclosure.js').queueToggle(element);
    }
    if (!isInPage(element)) return;
    loop.invalidate();
    if (name !== 'id') return;
    removeId(element, old);
    addId(element, value);
  },
  connected(element) {
    addId(element, attributeOf(element, 'id'));
    offerStyles(element);
    if (attributeOf(element, 'autofocus') !== null) require('./focus.js').queueAutofocus(element);
  },
  disconnected(element) {
    removeId(element, attributeOf(element, 'id'));
    styleSources.delete(element);
  },
});

if (loop.tracing) require('./changes.js');

module.exports = { elementById, styleSources, noteCss, flushStyles, noteState };
