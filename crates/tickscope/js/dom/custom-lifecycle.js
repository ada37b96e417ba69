// How custom elements are constructed, upgraded and called back: https://html.spec.whatwg.org/#custom-elements

/** @import { Definition, TreeNode } from './types.js' */
const loop = require('native:loop');
const { domException } = require('../web/idl.js');
const { isNode, nodeOf, wrap } = require('./node.js');
const { enqueueReaction } = require('./reactions.js');
const tree = require('./tree.js');

/** @type {Map<unknown, Definition>} */
const definitionsByType = new Map();

/** @type {(document: TreeNode, localName: string, is?: string) => Definition | undefined} */
function lookUp({ registry }, localName, is) {
  const definition = registry?.definitions.get(localName) ?? registry?.definitions.get(is ?? '');
  return definition?.localName === localName ? definition : undefined;
}

/** @type {(definition: Definition) => TreeNode} No upgrade is queued for it. */
function createBare({ document, localName, name }) {
  const element = tree.createElement(
    tree.inertDocument,
    localName,
    tree.HTML,
    name === localName ? undefined : name,
  );
  element.document = document;
  return element;
}

/**
 * What `super()` gives a custom element's constructor: https://html.spec.whatwg.org/#html-element-constructors
 * @type {(type: Function) => any}
 */
function construct(type) {
  const definition = definitionsByType.get(type);
  if (!definition) throw new TypeError('Illegal constructor');
  const { upgrading } = definition;
  const element = upgrading.length ? upgrading[upgrading.length - 1] : createBare(definition);
  if (!element) throw new TypeError('This instance is already constructed');
  const object = Object.setPrototypeOf(wrap(element), type.prototype);
  if (upgrading.length) upgrading[upgrading.length - 1] = null;
  else element.definition = definition;
  return object;
}

/** @type {(definition: Definition, steps: () => void) => boolean} False if they threw, which is reported. */
const runConstructor = ({ name }, steps) =>
  loop.call(() => (steps(), true), undefined, [], `${name} constructor`) === true;

/** @type {(object: unknown, definition: Definition) => TreeNode} */
function checkFresh(object, { document, localName }) {
  if (!isNode(object) || !nodeOf(object).tag)
    throw new TypeError('The result must implement HTMLElement interface');
  const element = nodeOf(object);
  const fault =
    (element.attributes.length && 'must not have attributes') ||
    (element.first && 'must not have children') ||
    (element.parent && 'must not have a parent') ||
    (element.document !== document && 'must be in the same document') ||
    (element.name !== localName && 'must have the same localName');
  if (fault) throw domException('NotSupportedError', `The result ${fault}`);
  return element;
}

/** @type {(definition: Definition) => TreeNode} https://dom.spec.whatwg.org/#concept-create-element */
function createAtOnce(definition) {
  let element = createBare(definition);
  if (element.is) {
    enqueueUpgrade(element);
  } else {
    const create = () => void (element = checkFresh(new definition.type(), definition));
    if (!runConstructor(definition, create)) Object.assign(element, { definition: null, isUnknown: true });
  }
  return element;
}

/** @type {(element: TreeNode, definition: Definition, name: string, args?: unknown[]) => () => void} */
function reactionFor(element, { callbacks }, name, args = []) {
  const callback = callbacks[name];
  return () => void (callback && loop.call(callback, element.object, args, name));
}

/** @type {(element: TreeNode, name: string, args?: unknown[]) => void} */
function enqueueCallback(element, name, args) {
  const { definition } = element;
  if (definition?.callbacks[name]) enqueueReaction(element, reactionFor(element, definition, name, args));
}

/** @type {(element: TreeNode, definition: Definition) => void} https://html.spec.whatwg.org/#concept-upgrade-an-element */
function upgrade(element, definition) {
  if (element.definition !== undefined) return;
  element.definition = null;
  // These join the element's own queue, which is being emptied, so nothing runs them before the constructor is done.
  const queue = (element.reactionQueue ??= []);
  for (const { localName, value, namespace } of element.attributes) {
    if (!definition.observed.includes(localName)) continue;
    queue.push(
      reactionFor(element, definition, 'attributeChangedCallback', [localName, null, value, namespace]),
    );
  }
  if (element.connected) queue.push(reactionFor(element, definition, 'connectedCallback'));
  definition.upgrading.push(element);
  const succeeded = runConstructor(definition, () => {
    if (element.shadow && definition.disabledFeatures.includes('shadow'))
      throw domException('NotSupportedError', 'The element has a shadow root, which its class disables.');
    if (new definition.type() !== element.object)
      throw new TypeError(
        'custom element constructors must call super() first and must not return a different object',
      );
    element.definition = definition;
  });
  definition.upgrading.pop();
  if (!succeeded) queue.length = 0;
  else if (definition.formAssociated) tree.tell.upgradedControl?.(element);
  tree.react();
}

/** @type {(element: TreeNode, document?: TreeNode) => void} https://html.spec.whatwg.org/#concept-try-upgrade */
function enqueueUpgrade(element, document = element.document) {
  if (element.definition !== undefined) return;
  const definition = lookUp(document, element.tag, element.is);
  if (definition) enqueueReaction(element, () => upgrade(element, definition));
}

tree.watchers.push({
  created: enqueueUpgrade,
  settled(element, formerOwner, wasConnected) {
    if (!element.definition) return element.connected ? enqueueUpgrade(element) : undefined;
    if (formerOwner !== element.document)
      enqueueCallback(element, 'adoptedCallback', [wrap(formerOwner), wrap(element.document)]);
    if (wasConnected !== element.connected)
      enqueueCallback(element, wasConnected ? 'disconnectedCallback' : 'connectedCallback');
  },
  moved(element) {
    if (element.definition?.callbacks.connectedMoveCallback)
      return enqueueCallback(element, 'connectedMoveCallback');
    enqueueCallback(element, 'disconnectedCallback');
    enqueueCallback(element, 'connectedCallback');
  },
  attribute(element, { localName, namespace }, old, value) {
    if (!element.definition?.observed.includes(localName)) return;
    enqueueCallback(element, 'attributeChangedCallback', [localName, old, value, namespace]);
  },
});

module.exports = { definitionsByType, lookUp, construct, createAtOnce, enqueueCallback, enqueueUpgrade };
