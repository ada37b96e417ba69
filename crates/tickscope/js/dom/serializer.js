// https://html.spec.whatwg.org/#serialising-html-fragments

/** @import { TreeNode } from './types.js' */
const { COMMENT, DOCTYPE, DOCUMENT, ELEMENT, FRAGMENT, TEXT, childrenOf } = require('./tree.js');

const VOID =
  /^(area|base|basefont|bgsound|br|col|embed|frame|hr|img|input|keygen|link|meta|param|source|track|wbr)$/;
const RAW_TEXT = /^(style|script|xmp|iframe|noembed|noframes|plaintext|noscript)$/;
/** @type {Record<string, string>} */
const ENTITIES = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', '\xa0': '&nbsp;' };

/** @type {(text: string, special: RegExp) => string} */
const escape = (text, special) => text.replace(special, (character) => ENTITIES[character]);
/** @type {(element: TreeNode) => string} */
const tagNameOf = ({ prefix, name }) => (prefix ? `${prefix}:${name}` : name);

/** @param {TreeNode} element */
function startTagOf(element) {
  const attributes = element.attributes.map(
    ({ name, value }) => ` ${name}="${escape(value, /[&<>"\xa0]/g)}"`,
  );
  return `<${tagNameOf(element)}${attributes.join('')}>`;
}

/** @type {(node: TreeNode) => string} */
function innerHtmlOf(node) {
  return VOID.test(node.tag)
    ? ''
    : childrenOf(node.content ?? node)
        .map(outerHtmlOf)
        .join('');
}

/** @type {(node: TreeNode) => string} */
function outerHtmlOf(node) {
  switch (node.type) {
    case ELEMENT:
      return startTagOf(node) + (VOID.test(node.tag) ? '' : `${innerHtmlOf(node)}</${tagNameOf(node)}>`);
    case TEXT:
      return RAW_TEXT.test(node.parent?.tag ?? '') ? node.data : escape(node.data, /[&<>\xa0]/g);
    case COMMENT:
      return `<!--${node.data}-->`;
    case DOCTYPE:
      return `<!DOCTYPE ${node.name}>`;
    default:
      return `<?${node.name} ${node.data}?>`;
  }
}

/** @param {TreeNode} node How the console shows it. */
function summarize(node) {
  if (node.type === ELEMENT) return startTagOf(node);
  if (node.type === TEXT) return `#text ${JSON.stringify(node.data)}`;
  return node.type === DOCUMENT || node.type === FRAGMENT ? node.name : outerHtmlOf(node);
}

/** @type {(element: TreeNode) => boolean} */
const isVoid = (element) => VOID.test(element.tag);

module.exports = { innerHtmlOf, isVoid, outerHtmlOf, summarize };
