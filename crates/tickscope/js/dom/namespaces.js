// https://dom.spec.whatwg.org/#locate-a-namespace

/** @import { TreeNode } from './types.js' */
const { nodeOf } = require('./node.js');
const { DOCUMENT, ELEMENT, childrenOf, lineageOf } = require('./tree.js');

/** @type {(node: TreeNode) => [prefix: string | null, namespace: string | null][]} The nearest first. */
function declarationsAround(node) {
  const elements = (node.type === DOCUMENT ? childrenOf(node) : lineageOf(node)).filter(
    (it) => it.type === ELEMENT,
  );
  return elements.flatMap(({ prefix, namespace, attributes }) => {
    const written = attributes
      .filter((it) => it.namespace === 'http://www.w3.org/2000/xmlns/')
      .map(
        ({ name, value }) =>
          /** @type {[string | null, string | null]} */ ([name.slice(6) || null, value || null]),
      );
    return namespace ? [[prefix, namespace], ...written] : written;
  });
}

/** @type {(node: unknown, prefix: unknown) => string | null} */
const namespaceOf = (node, prefix) =>
  declarationsAround(nodeOf(node)).find((it) => it[0] === (prefix || null))?.[1] ?? null;

class NamespaceLookup {
  /** @param {unknown} namespace */
  lookupPrefix(namespace) {
    return declarationsAround(nodeOf(this)).find((it) => it[0] && it[1] && it[1] === namespace)?.[0] ?? null;
  }
  /** @param {unknown} prefix */
  lookupNamespaceURI(prefix) {
    return namespaceOf(this, prefix);
  }
  /** @param {unknown} namespace */
  isDefaultNamespace(namespace) {
    return namespaceOf(this, null) === (namespace || null);
  }
}

module.exports = { NamespaceLookup };
