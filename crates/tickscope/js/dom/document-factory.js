// What a document makes, beyond plain elements and text.

const { INTERNAL, domException } = require('../web/idl.js');
const { createForProgram } = require('./document.js');
const { checkAttributeName, checkElementName } = require('./names.js');
const { nodeOf, partOf, wrap } = require('./node.js');
const tree = require('./tree.js');

/** https://dom.spec.whatwg.org/#dom-document-createevent */
const LEGACY_EVENTS =
  'BeforeUnload Composition DeviceMotion DeviceOrientation Drag Focus Keyboard Mouse Storage Text UI';

/** @type {(name: string) => any} The class for `createEvent`, which knows old plural names too. */
function legacyEventClass(name) {
  if (/^(events?|htmlevents|svgevents)$/i.test(name)) return require('../web/event.js').Event;
  if (/^customevent$/i.test(name)) return require('../web/event.js').CustomEvent;
  if (/^messageevent$/i.test(name)) return require('../web/message-event.js').MessageEvent;
  if (/^hashchangeevent$/i.test(name)) return require('../web/session-history.js').HashChangeEvent;
  const singular = name.toLowerCase().replace(/^(mouseevent|uievent)s$/, '$1');
  const known = LEGACY_EVENTS.split(' ').find((it) => `${it.toLowerCase()}event` === singular);
  if (known) return require('./ui-events.js')[`${known}Event`];
  throw domException('NotSupportedError', `The provided event type ('${name}') is invalid.`);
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
    return wrap(tree.createNode(nodeOf(this), tree.PROCESSING_INSTRUCTION, `${target}`, `${data}`));
  }
  /** @param {unknown} localName */
  createAttribute(localName) {
    const name = checkAttributeName(`${localName}`.toLowerCase());
    return require('./attributes.js').wrapAttribute(
      { name, localName: name, namespace: null, value: '' },
      null,
    );
  }
  /** @type {(namespace: unknown, qualifiedName: unknown) => unknown} */
  createAttributeNS(namespace, qualifiedName) {
    const name = checkAttributeName(`${qualifiedName}`);
    const localName = name.slice(name.indexOf(':') + 1);
    const attribute = { name, localName, namespace: namespace ? `${namespace}` : null, value: '' };
    return require('./attributes.js').wrapAttribute(attribute, null);
  }
  /** @param {unknown} data */
  createCDATASection(data) {
    if (!nodeOf(this).isXml)
      throw domException('NotSupportedError', 'An HTML document has no CDATA sections.');
    return wrap(tree.createNode(nodeOf(this), tree.TEXT, '#cdata-section', `${data}`));
  }
  /** @param {unknown} name */
  createEvent(name) {
    const event = new (legacyEventClass(`${name}`))('');
    require('../web/event.js').stateOf(event).initialized = false;
    return event;
  }
  createRange() {
    const range = new (require('./range.js').Range)();
    if (nodeOf(this) !== tree.document) range.setStart(this, 0);
    return range;
  }
  /** @type {(root: unknown, whatToShow?: any, filter?: unknown) => unknown} */
  createNodeIterator(root, whatToShow, filter) {
    return new (require('./node-iterator.js').NodeIterator)(INTERNAL, nodeOf(root), whatToShow, filter);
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
    const { DOMImplementation } = require('./dom-implementation.js');
    return partOf(this, 'implementation', () => new DOMImplementation(INTERNAL));
  }
}

module.exports = { DocumentFactory };
