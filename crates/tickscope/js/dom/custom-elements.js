// https://html.spec.whatwg.org/#custom-elements
// UNSUPPORTED: customized built-in elements, form association and `adoptedCallback`.

/** @import { Definition, TreeNode } from './types.js' */
const loop = require('native:loop');
const { INTERNAL, defineInterface, domException } = require('../web/idl.js');
const { nodeOf } = require('./node.js');
const tree = require('./tree.js');

const CALLBACKS = ['connectedCallback', 'disconnectedCallback', 'attributeChangedCallback'];

/** @type {Map<string, Definition>} */
const definitions = new Map();
/** @type {Map<string, PromiseWithResolvers<unknown>>} */
const awaited = new Map();

/** @type {(type: unknown) => Definition | undefined} */
const definitionOf = (type) => [...definitions.values()].find((it) => it.type === type);

/**
 * What `super()` gives a custom element's constructor: https://html.spec.whatwg.org/#html-element-constructors
 * @type {(type: Function, Element: Function) => any}
 */
function construct(type, Element) {
  const definition = definitionOf(type);
  if (!definition) throw new TypeError('Illegal constructor');
  let element = definition.upgrading.pop();
  if (!element) {
    element = tree.createElement(tree.inertDocument, definition.name);
    Object.assign(element, { definition, document: tree.document });
  }
  if (element.object) return Object.setPrototypeOf(element.object, type.prototype);
  return Reflect.construct(Element, [INTERNAL, element], type);
}

/** @type {(element: TreeNode, name: string, args?: unknown[]) => void} */
function callBack(element, name, args = []) {
  const callback = element.definition?.callbacks[name];
  if (callback) loop.call(callback, element.object, args, name);
}

/** @type {(element: TreeNode, name: string, args?: unknown[]) => void} */
function queueCallback(element, name, args) {
  if (element.definition?.callbacks[name]) tree.reactions.push(() => callBack(element, name, args));
}

/**
 * https://html.spec.whatwg.org/#concept-upgrade-an-element
 * @param {TreeNode} element
 */
function upgrade(element) {
  const definition = definitions.get(element.tag);
  if (!definition || element.definition !== undefined) return;
  const attributes = element.attributes.filter((it) => definition.observed.includes(it.localName));
  const changes = attributes.map(({ localName, value, namespace }) => [localName, null, value, namespace]);
  const { connected } = element;
  element.definition = null;
  const depth = definition.upgrading.push(element) - 1;
  const instantiate = () => {
    Reflect.construct(definition.type, []);
    element.definition = definition;
  };
  loop.call(instantiate, undefined, [], `${definition.name} constructor`);
  definition.upgrading.length = depth;
  for (const change of changes) callBack(element, 'attributeChangedCallback', change);
  if (connected) callBack(element, 'connectedCallback');
}

/** @param {TreeNode} element */
function queueUpgrade(element) {
  if (element.definition === undefined && definitions.has(element.tag))
    tree.reactions.push(() => upgrade(element));
}

tree.watchers.push({
  created: queueUpgrade,
  connected(element) {
    queueUpgrade(element);
    queueCallback(element, 'connectedCallback');
  },
  disconnected: (element) => queueCallback(element, 'disconnectedCallback'),
  attribute(element, { localName, namespace }, old, value) {
    if (!element.definition?.observed.includes(localName)) return;
    queueCallback(element, 'attributeChangedCallback', [localName, old, value, namespace]);
  },
});

/** @param {unknown} name */
function checkName(name) {
  if (/^[a-z][^A-Z\s/>]*$/.test(`${name}`) && `${name}`.includes('-')) return `${name}`;
  throw domException('SyntaxError', `"${name}" is not a valid custom element name`);
}

class CustomElementRegistry {
  /** @type {(name: unknown, type: any, options?: { extends?: string }) => void} */
  define(given, type, options) {
    if (typeof type !== 'function') throw new TypeError('A custom element needs a constructor.');
    const name = checkName(given);
    if (options?.extends)
      throw domException('NotSupportedError', 'tickscope has no customized built-in elements.');
    if (definitions.has(name) || definitionOf(type)) {
      throw domException(
        'NotSupportedError',
        `the name "${name}" or its constructor has already been used with this registry`,
      );
    }
    const callbacks = Object.fromEntries(CALLBACKS.map((it) => [it, type.prototype[it]]));
    const observed = Array.from(
      (callbacks.attributeChangedCallback && type.observedAttributes) ?? [],
      String,
    );
    definitions.set(name, { name, type, callbacks, observed, upgrading: [] });
    awaited.get(name)?.resolve(type);
    for (const element of tree.subtreeOf(tree.document, true)) if (element.tag === name) upgrade(element);
  }

  /** @param {unknown} name */
  get(name) {
    return definitions.get(`${name}`)?.type;
  }
  /** @param {unknown} type */
  getName(type) {
    return definitionOf(type)?.name ?? null;
  }
  /** @param {unknown} root */
  upgrade(root) {
    for (const element of tree.subtreeOf(nodeOf(root), true)) upgrade(element);
  }

  /** @param {unknown} given */
  whenDefined(given) {
    try {
      const name = checkName(given);
      if (definitions.has(name)) return Promise.resolve(this.get(name));
      if (!awaited.has(name)) awaited.set(name, Promise.withResolvers());
      return awaited.get(name)?.promise;
    } catch (error) {
      return Promise.reject(error);
    }
  }
}
defineInterface(CustomElementRegistry);

module.exports = { customElements: new CustomElementRegistry(), construct };
