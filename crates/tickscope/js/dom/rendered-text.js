// `innerText`: https://html.spec.whatwg.org/#the-innertext-idl-attribute

/** @import { TreeNode } from './types.js' */
const { nodeOf, textOrEmpty } = require('./node.js');
const tree = require('./tree.js');

/** @type {(node: TreeNode) => (string | number)[]} Pieces of text, and the line breaks that blocks need between them. */
function piecesOf(node) {
  const { styleOf } = require('./computed-style.js');
  if (node.type === tree.TEXT) {
    const keepsSpace = node.parent && styleOf(node.parent, 'white-space').startsWith('pre');
    return [keepsSpace ? node.data.replaceAll(' ', '\0') : node.data.replace(/[ \t\n\f\r]+/g, ' ')];
  }
  const display = node.type === tree.ELEMENT ? styleOf(node, 'display') : 'none';
  if (display === 'none' || node.tag === 'textarea') return [];
  if (node.tag === 'br') return ['\n'];
  const inside = tree.childrenOf(node).flatMap(piecesOf);
  if (display === 'table-cell') return node.next ? [...inside, '\t'] : inside;
  const breaks = node.tag === 'p' ? 2 : 1;
  return /^(inline|contents)|-group$/.test(display) ? inside : [breaks, ...inside, breaks];
}

/** @param {TreeNode} element */
function renderedTextOf(element) {
  let text = '';
  let breaks = 0;
  for (const piece of tree.childrenOf(element).flatMap(piecesOf)) {
    if (typeof piece === 'number') breaks = Math.max(breaks, piece);
    else if (piece && (piece !== ' ' || (text && !breaks))) {
      text += (text && '\n'.repeat(breaks)) + piece;
      breaks = 0;
    }
  }
  // Spaces that must survive stand as NUL until the others have collapsed.
  return text.replace(/ +/g, ' ').replace(/^ | $/gm, '').replaceAll('\0', ' ');
}

class RenderedText {
  get innerText() {
    const element = nodeOf(this);
    return require('./visibility.js').isRendered(element) ? renderedTextOf(element) : tree.textOf(element);
  }
  set innerText(value) {
    const element = nodeOf(this);
    const owner = element.document;
    const fragment = tree.createFragment(owner);
    for (const [index, line] of textOrEmpty(value)
      .split(/\r\n?|\n/)
      .entries()) {
      if (index) tree.splice(fragment, tree.createElement(owner, 'br'), null);
      if (line) tree.splice(fragment, tree.createText(owner, line), null);
    }
    tree.splice(element, fragment, null, tree.childrenOf(element));
  }
}

module.exports = { RenderedText };
