// https://dom.spec.whatwg.org/#interface-domimplementation

const { checkInternal, defineInterface } = require('../web/idl.js');
const { fillEmptyDocument } = require('./document.js');
const { wrap } = require('./node.js');
const tree = require('./tree.js');

class DOMImplementation {
  /** @param {unknown} key */
  constructor(key) {
    checkInternal(key);
  }

  /** @param {unknown} [title] */
  createHTMLDocument(title) {
    const document = tree.createDocument();
    fillEmptyDocument(document);
    if (title !== undefined) wrap(document).title = title;
    return wrap(document);
  }

  /** @type {(namespace: unknown, qualifiedName: unknown, doctype?: unknown) => unknown} */
  createDocument(namespace, qualifiedName, doctype = null) {
    const document = wrap(Object.assign(tree.createDocument(), { isXml: true }));
    if (doctype) document.appendChild(doctype);
    if (qualifiedName) document.appendChild(document.createElementNS(namespace, qualifiedName));
    return document;
  }

  /** @type {(name: unknown, publicId: unknown, systemId: unknown) => unknown} */
  createDocumentType(name, publicId, systemId) {
    const doctype = tree.createNode(tree.document, tree.DOCTYPE, `${name}`);
    return wrap(Object.assign(doctype, { publicId: `${publicId}`, systemId: `${systemId}` }));
  }

  hasFeature() {
    return true;
  }
}
defineInterface(DOMImplementation);

module.exports = { DOMImplementation };
