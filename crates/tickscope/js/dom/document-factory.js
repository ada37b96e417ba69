// What a document makes, beyond plain elements and text.

const { domException } = require('../web/idl.js');
const { checkAttributeName, checkElementName } = require('./element.js');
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
  require('./document.js').fillEmptyDocument(document);
  if (title !== undefined) wrap(document).title = title;
  return wrap(document);
}

class DocumentFactory {
  /** @type {(namespace: unknown, qualifiedName: unknown) => unknown} */
  createElementNS(namespace, qualifiedName) {
    const [name, prefix = null] = checkElementName(`${qualifiedName}`).split(':', 2).toReversed();
    const element = tree.createElement(nodeOf(this), name, namespace ? `${namespace}` : null);
    element.prefix = prefix;
    tree.react();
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
    return wrap(require('./node-editing.js').clone(nodeOf(node), !!deep, nodeOf(this)));
  }
  /** @param {unknown} node */
  adoptNode(node) {
    if (nodeOf(node).type === tree.DOCUMENT)
      throw domException('NotSupportedError', 'A document cannot be adopted.');
    tree.remove(nodeOf(node));
    tree.settle(nodeOf(node), nodeOf(this), false);
    return node;
  }
  get implementation() {
    return partOf(this, 'implementation', () => ({ createHTMLDocument, hasFeature: () => true }));
  }
}

module.exports = { DocumentFactory };
