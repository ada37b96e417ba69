// Joins the parts of the DOM. The loader evaluates this before any other file of the folder, and none of them imports it.

require('./mixins.js');
const { INTERNAL } = require('../web/idl.js');
const { GET_ROUTE } = require('../web/route.js');
const { Node, isNode, nodeOf, setObjectMaker } = require('./node.js');
const { DOCUMENT, ELEMENT, document } = require('./tree.js');
require('./effects.js');

/** @type {typeof import('./html-elements.js') | undefined} */
let elements;
/** @type {typeof import('./other-nodes.js') | undefined} */
let others;

setObjectMaker((node) => {
  if (node.type === ELEMENT) return (elements ??= require('./html-elements.js')).wrapElement(node);
  if (node === document) return require('./document.js').document;
  if (node.host) return new (require('./shadow.js').ShadowRoot)(INTERNAL, node);
  const Class =
    node.type === DOCUMENT
      ? require('./document.js')[node.isXml ? 'XMLDocument' : 'HTMLDocument']
      : (others ??= require('./other-nodes.js')).classOf(node);
  return new Class(INTERNAL, node);
});

Object.defineProperties(Node.prototype, {
  [GET_ROUTE]: {
    value(/** @type {any} */ event) {
      return require('./event-route.js').routeFrom(nodeOf(this), event);
    },
  },
  [Symbol.for('nodejs.util.inspect.custom')]: {
    value() {
      return isNode(this) ? require('./serializer.js').summarize(nodeOf(this)) : this;
    },
  },
});
