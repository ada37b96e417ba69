// `innerText`: https://html.spec.whatwg.org/#the-innertext-idl-attribute

/** @import { TreeNode } from './types.js' */
const { nodeOf, textOrEmpty } = require('./node.js');
const tree = require('./tree.js');
const { declared, inherited, isFoldedAway, isInvisible, isRendered } = require('./visibility.js');

/** @typedef {{ visibility?: string, whiteSpace?: string }} Inherited Passed down, so that no text looks up its ancestors. */

/** @type {(element: TreeNode, property: string, ofParent?: string) => string | undefined} */
function own(element, property, ofParent) {
  const value = declared(element, property);
  return !value || value === 'inherit' || value === 'unset' ? ofParent : value;
}

/** @type {(element: TreeNode, styles: Inherited) => (string | number)[]} */
const piecesIn = (element, styles) =>
  declared(element, 'content-visibility') === 'hidden'
    ? []
    : tree.childrenOf(element).flatMap((child) => piecesOf(child, styles));

/** @type {(node: TreeNode, styles: Inherited) => (string | number)[]} Pieces of text, and the line breaks that blocks need between them. */
function piecesOf(node, styles) {
  if (isFoldedAway(node)) return [];
  if (node.type === tree.TEXT) {
    if (isInvisible(styles.visibility)) return [];
    const keepsSpace = styles.whiteSpace?.startsWith('pre');
    return [keepsSpace ? node.data.replaceAll(' ', '\0') : node.data.replace(/[ \t\n\f\r]+/g, ' ')];
  }
  const display =
    node.type === tree.ELEMENT ? require('./computed-style.js').styleOf(node, 'display') : 'none';
  if (display === 'none' || node.tag === 'textarea') return [];
  const visibility = own(node, 'visibility', styles.visibility);
  const inside = piecesIn(node, {
    visibility,
    whiteSpace: own(node, 'white-space', node.tag === 'pre' ? 'pre' : styles.whiteSpace),
  });
  if (isInvisible(visibility)) return inside;
  if (node.tag === 'br') return ['\n'];
  if (display === 'table-cell') return node.next ? [...inside, '\t'] : inside;
  const breaks = node.tag === 'p' ? 2 : 1;
  return /^(inline|contents)|-group$/.test(display) ? inside : [breaks, ...inside, breaks];
}

/** @param {TreeNode} element */
function renderedTextOf(element) {
  let text = '';
  let breaks = 0;
  const whiteSpace = require('./specified-style.js').specifiedValue(element, 'white-space');
  for (const piece of piecesIn(element, { visibility: inherited(element, 'visibility'), whiteSpace })) {
    if (typeof piece === 'number') breaks = Math.max(breaks, piece);
    else if (piece && (piece !== ' ' || (text && !breaks))) {
      text += (text && '\n'.repeat(breaks)) + piece;
      breaks = 0;
    }
  }
  // Spaces that must survive stand as NUL until the others have collapsed.
  return text.replace(/ +/g, ' ').replace(/^ | $/gm, '').replaceAll('\0', ' ');
}

/** @type {(owner: TreeNode, value: unknown) => TreeNode} https://html.spec.whatwg.org/#rendered-text-fragment */
function fragmentOf(owner, value) {
  const fragment = tree.createFragment(owner);
  for (const [index, line] of textOrEmpty(value)
    .split(/\r\n?|\n/)
    .entries()) {
    if (index) tree.splice(fragment, tree.createElement(owner, 'br'), null);
    if (line) tree.splice(fragment, tree.createText(owner, line), null);
  }
  return fragment;
}

/** @type {(element: TreeNode) => string} */
const shownTextOf = (element) => (isRendered(element) ? renderedTextOf(element) : tree.textOf(element));

class RenderedText {
  get innerText() {
    return shownTextOf(nodeOf(this));
  }
  set innerText(value) {
    const element = nodeOf(this);
    tree.splice(element, fragmentOf(element.document, value), null, tree.childrenOf(element));
  }
  get outerText() {
    return shownTextOf(nodeOf(this));
  }
  set outerText(value) {
    const element = nodeOf(this);
    if (!element.parent)
      throw require('../web/idl.js').domException('NoModificationAllowedError', 'The element has no parent.');
    tree.splice(element.parent, fragmentOf(element.document, value), element.next, [element]);
  }
}

module.exports = { RenderedText };
