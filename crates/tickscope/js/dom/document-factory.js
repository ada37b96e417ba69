// What a document makes, beyond plain elements and text.

const { domException } = require('../web/idl.js');
const { createForProgram, fillEmptyDocument } = require('./document.js');
const { checkAttributeName, checkElementName } = require('./names.js');
const { nodeOf, partOf, wrap } = require('./node.js');
const tree = require('./tree.js');

const PROCESSING_INSTRUCTION = 7;

/** @type {(name: string) => any} The class for `createEvent`, which knows old plural names too. */
function legacyEventClass(name) {
  if (/^(events?|htmlevents|svgevents)$/i.test(name)) return require('../web/event.js').Event;
  if (/^customevent$/i.test(name)) return require('../web/event.js').CustomEvent;
  if (/^messageevent$/i.test(name)) return require('../web/message-event.js').MessageEvent;
  const classes = require('./ui-events.js');
  const known = Object.keys(classes).find((it) => it.toLowerCase() === name.toLowerCase().replace(/s$/, ''));
  if (known) return classes[known];
  throw domException('NotSupportedError', `The provided event type ('${name}') is invalid.`);
}

/** @param {unknown} [title] */
function createHTMLDocument(title) {
  const document = tree.createDocument();
  fillEmptyDocument(document);
  if (title !== undefined) wrap(document).title = title;
  return wrap(document);
}

/** @type {(namespace: unknown, qualifiedName: unknown, doctype?: unknown) => unknown} */
function createDocument(namespace, qualifiedName, doctype = null) {
  const document = wrap(Object.assign(tree.createDocument(), { isXml: true }));
  if (doctype) document.appendChild(doctype);
  if (qualifiedName) document.appendChild(document.createElementNS(namespace, qualifiedName));
  return document;
}

/** @type {(name: unknown, publicId: unknown, systemId: unknown) => unknown} */
function createDocumentType(name, publicId, systemId) {
  const doctype = tree.createNode(tree.document, tree.DOCTYPE, `${name}`);
  return wrap(Object.assign(doctype, { publicId: `${publicId}`, systemId: `${systemId}` }));
}

class DocumentFactory {
  /** @type {(namespace: unknown, qualifiedName: unknown, options?: any) => unknown} */
  createElementNS(namespace, qualifiedName, options = undefined) {
    const [name, prefix = null] = checkElementName(`${qualifiedName}`).split(':', 2).toReversed();
    const element = createForProgram(nodeOf(this), name, namespace ? `${namespace}` : null, options);
    element.prefix = prefix;
    return wrap(element);
  }
  /** @param {unknown} data */
  createComment(data) {
    return wrap(tree.createComment(nodeOf(this), `${data}`));
  }
  createDocumentFragment() {
    return wrap(tree.createFragment(nodeOf(this)));
  }
  /** @type {(target: unknown, data: unknown) => unknown} */
  createProcessingInstruction(target, data) {
    return wrap(tree.createNode(nodeOf(this), PROCESSING_INSTRUCTION, `${target}`, `${data}`));
  }
  /** @param {unknown} localName */
  createAttribute(localName) {
    const name = checkAttributeName(`${localName}`.toLowerCase());
    return require('./attributes.js').wrapAttribute(
      { name, localName: name, namespace: null, value: '' },
      null,
    );
  }
  /** @param {unknown} name */
  createEvent(name) {
    const event = new (legacyEventClass(`${name}`))('');
    require('../web/event.js').stateOf(event).initialized = false;
    return event;
  }
  createRange() {
    return new (require('./range.js').Range)();
  }
  /** @type {(root: unknown, whatToShow?: number, filter?: unknown) => unknown} */
  createTreeWalker(root, whatToShow, filter) {
    return require('./tree-walker.js').createTreeWalker(nodeOf(root), whatToShow, filter);
  }

  /** @type {(node: unknown, deep?: boolean) => unknown} */
  importNode(node, deep = false) {
    return wrap(require('./clone.js').clone(nodeOf(node), !!deep, nodeOf(this)));
  }
  /** @param {unknown} node */
  adoptNode(node) {
    if (nodeOf(node).type === tree.DOCUMENT)
      throw domException('NotSupportedError', 'A document cannot be adopted.');
    const adopted = nodeOf(node);
    if (adopted.host) throw domException('HierarchyRequestError', 'A shadow root cannot be adopted.');
    if (adopted.parent) tree.spliceOnly(adopted.parent, null, adopted.next, [adopted]);
    tree.settle(adopted, nodeOf(this), false);
    tree.react();
    return node;
  }
  get implementation() {
    return partOf(this, 'implementation', () => ({
      createHTMLDocument,
      createDocument,
      createDocumentType,
      hasFeature: () => true,
    }));
  }
}

module.exports = { DocumentFactory };
