/** @import { TreeNode } from './types.js' */
const native = require('native:dom');
const { domException } = require('../web/idl.js');
const { elementsWithId } = require('./ids.js');
const { nodeOf, wrap } = require('./node.js');
const { ELEMENT, attributeOf, document, lineageOf, rootOf, subtreeOf } = require('./tree.js');

const ID_ALONE = /^#([a-z_][\w-]*)$/i;

/** @type {(element: TreeNode, pseudoClass: string, argument: string) => boolean} */
const hasState = (...args) => require('./pseudo-classes.js').hasState(...args);

/** @type {(node: TreeNode, selector: unknown, search?: Parameters<typeof native.select>[3]) => TreeNode[]} */
function select(node, selector, search = 'all') {
  const id = node.connected && (search === 'all' || search === 'first') && ID_ALONE.exec(`${selector}`)?.[1];
  const known = id && rootOf(node) === document && elementsWithId(id);
  if (known && known.length < 2) return known.filter((it) => lineageOf(it.parent).includes(node));
  const found = native.select(`${selector}`, node, hasState, search);
  if (found) return found;
  throw domException('SyntaxError', `'${selector}' is not a valid selector.`);
}

/** @type {(root: TreeNode, test: (element: TreeNode) => boolean) => unknown} */
function collect(root, test) {
  return require('./collections.js').liveCollection(() =>
    subtreeOf(root).filter((node) => node !== root && node.type === ELEMENT && test(node)),
  );
}

/** @type {(text: string | null) => string[]} */
const tokensOf = (text) => text?.match(/[^ \t\n\f\r]+/g) ?? [];

class Queries {
  /** @param {unknown} selector */
  querySelector(selector) {
    return wrap(select(nodeOf(this), selector, 'first')[0]);
  }

  /** @param {unknown} selector */
  querySelectorAll(selector) {
    return require('./collections.js').staticNodeList(select(nodeOf(this), selector));
  }

  /** @param {unknown} tagName */
  getElementsByTagName(tagName) {
    const wanted = `${tagName}`;
    const lower = wanted.toLowerCase();
    return collect(nodeOf(this), ({ name, tag }) => wanted === '*' || name === (tag ? lower : wanted));
  }

  /** @type {(namespace: unknown, localName: unknown) => unknown} */
  getElementsByTagNameNS(namespace, localName) {
    return collect(
      nodeOf(this),
      (it) =>
        (namespace === '*' || it.namespace === (namespace || null)) &&
        (localName === '*' || it.name === localName),
    );
  }

  /** @param {unknown} classNames */
  getElementsByClassName(classNames) {
    const wanted = tokensOf(`${classNames}`);
    return collect(nodeOf(this), (element) => {
      const classes = tokensOf(attributeOf(element, 'class'));
      return wanted.length > 0 && wanted.every((name) => classes.includes(name));
    });
  }
}

class Matching {
  /** @param {unknown} selector */
  matches(selector) {
    return select(nodeOf(this), selector, 'self').length > 0;
  }

  /** @param {unknown} selector */
  webkitMatchesSelector(selector) {
    return select(nodeOf(this), selector, 'self').length > 0;
  }

  /** @param {unknown} selector */
  closest(selector) {
    return wrap(select(nodeOf(this), selector, 'closest')[0]);
  }
}

module.exports = { Queries, Matching, select, hasState, tokensOf };
