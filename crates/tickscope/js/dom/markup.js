// Reading and writing parts of the tree as HTML.

/** @import { TreeNode } from './types.js' */
const { defineInterface, domException } = require('../web/idl.js');
const { nodeOf, wrap } = require('./node.js');
const { Parser } = require('./parser.js');
const tree = require('./tree.js');

/**
 * https://html.spec.whatwg.org/#fragment-parsing-algorithm-steps
 * @type {(html: unknown, context: TreeNode) => TreeNode}
 */
function parseFragment(html, context) {
  const holder = tree.createFragment(tree.inertDocument);
  const inside = context.type === tree.ELEMENT ? context : tree.createElement(tree.inertDocument, 'body');
  new Parser(holder, inside).finish(html === null ? '' : `${html}`);
  // The parser puts everything in an `html` element.
  const root = /** @type {TreeNode} */ (holder.first);
  const fragment = tree.createFragment(tree.inertDocument);
  const nodes = tree.childrenOf(root);
  tree.relink(root, [], null, nodes);
  tree.relink(fragment, nodes, null, []);
  const { registry } = context.document;
  if (!registry?.definitions.size || context.content) return fragment;
  // Custom elements are upgraded even if they are never connected.
  for (const node of tree.subtreeOf(fragment))
    require('./custom-lifecycle.js').enqueueUpgrade(node, context.document);
  return fragment;
}

/** @type {(element: TreeNode, position: unknown) => [parent: TreeNode | null, next: TreeNode | null]} */
function adjacentPlace(element, position) {
  switch (`${position}`.toLowerCase()) {
    case 'beforebegin':
      return [element.parent, element];
    case 'afterbegin':
      return [element, element.first];
    case 'beforeend':
      return [element, null];
    case 'afterend':
      return [element.parent, element.next];
    default:
      throw domException(
        'SyntaxError',
        `'${position}' is not beforebegin, afterbegin, beforeend or afterend.`,
      );
  }
}

/** @type {(element: unknown, position: unknown, node: TreeNode) => unknown} */
function insertAdjacent(element, position, node) {
  const [parent, next] = adjacentPlace(nodeOf(element), position);
  if (parent) require('./node-editing.js').insert(parent, node, next);
  return parent && wrap(node);
}

/** @param {TreeNode | null} parent */
function checkParent(parent) {
  if (parent && parent.type !== tree.DOCUMENT) return parent;
  throw domException('NoModificationAllowedError', 'The element has no parent.');
}

class InnerHTML {
  get innerHTML() {
    if (nodeOf(this).document.isXml) return require('./xml.js').serializeChildren(nodeOf(this));
    return require('./serializer.js').innerHtmlOf(nodeOf(this));
  }
  set innerHTML(html) {
    const node = nodeOf(this);
    const parent = node.content ?? node;
    tree.splice(parent, parseFragment(html, node.host ?? node), null, tree.childrenOf(parent));
  }
}

class Markup {
  get outerHTML() {
    if (nodeOf(this).document.isXml) return require('./xml.js').serializeXml(nodeOf(this));
    return require('./serializer.js').outerHtmlOf(nodeOf(this));
  }
  set outerHTML(html) {
    const element = nodeOf(this);
    if (!element.parent) return;
    tree.splice(element.parent, parseFragment(html, checkParent(element.parent)), element.next, [element]);
  }

  /** @type {(position: unknown, html: unknown) => void} */
  insertAdjacentHTML(position, html) {
    const [place, next] = adjacentPlace(nodeOf(this), position);
    const parent = checkParent(place);
    tree.splice(parent, parseFragment(`${html}`, parent.tag === 'html' ? parent.document : parent), next);
  }

  /** @type {(position: unknown, element: unknown) => unknown} */
  insertAdjacentElement(position, element) {
    return insertAdjacent(this, position, nodeOf(element));
  }

  /** @type {(position: unknown, text: unknown) => void} */
  insertAdjacentText(position, text) {
    insertAdjacent(this, position, tree.createText(nodeOf(this).document, `${text}`));
  }
}

class DOMParser {
  /** @type {(html: unknown, type: unknown) => unknown} */
  parseFromString(html, type) {
    if (/^(text\/xml|application\/(xhtml\+)?xml|image\/svg\+xml)$/.test(`${type}`))
      return wrap(require('./xml.js').parseXml(`${html}`, `${type}`));
    if (`${type}` !== 'text/html') throw new TypeError(`'${type}' is not a type that DOMParser takes.`);
    const document = tree.createDocument();
    new Parser(document).finish(`${html}`);
    return wrap(document);
  }
}
defineInterface(DOMParser);

module.exports = { InnerHTML, Markup, DOMParser, parseFragment };
