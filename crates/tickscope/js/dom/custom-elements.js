// https://html.spec.whatwg.org/#custom-elements-api
// UNSUPPORTED: scoped registries.

/** @import { Definition, TreeNode } from './types.js' */
const { INTERNAL, checkInternal, defineInterface, domException } = require('../web/idl.js');
const { createAtOnce, definitionsByType, enqueueUpgrade, lookUp } = require('./custom-lifecycle.js');
const { isCustomName } = require('./names.js');
const { nodeOf } = require('./node.js');
const tree = require('./tree.js');

const CALLBACKS = ['connected', 'disconnected', 'connectedMove', 'adopted', 'attributeChanged'];
const FORM_CALLBACKS = ['formAssociated', 'formReset', 'formDisabled', 'formStateRestore'];

/** @param {unknown} given */
function checkName(given) {
  const name = `${given}`;
  if (isCustomName(name)) return name;
  throw domException('SyntaxError', `"${name}" is not a valid custom element name`);
}

/** @type {(list: any) => string[]} */
const toStrings = (list = []) => [...list].map((item) => `${item}`);

/** @type {(type: any) => Pick<Definition, 'callbacks' | 'observed' | 'disabledFeatures' | 'formAssociated'>} */
function readClass(type) {
  const { prototype } = type;
  if (Object(prototype) !== prototype) throw new TypeError("The constructor's prototype is not an object.");
  /** @type {Definition['callbacks']} */
  const callbacks = Object.create(null);
  /** @param {string} moment */
  const readCallback = (moment) => {
    const callback = (callbacks[`${moment}Callback`] = prototype[`${moment}Callback`]);
    if (callback !== undefined && typeof callback !== 'function')
      throw new TypeError(`The "${moment}Callback" property on the prototype is not a function.`);
  };
  CALLBACKS.forEach(readCallback);
  const observed = callbacks.attributeChangedCallback ? toStrings(type.observedAttributes) : [];
  const disabledFeatures = toStrings(type.disabledFeatures);
  const formAssociated = !!type.formAssociated;
  if (formAssociated) FORM_CALLBACKS.forEach(readCallback);
  return { callbacks, observed, disabledFeatures, formAssociated };
}

class CustomElementRegistry {
  #document;
  /** @type {Map<string, Definition>} */
  #definitions = new Map();
  /** @type {Map<string, PromiseWithResolvers<unknown>>} */
  #awaited = new Map();
  #isDefining = false;

  /**
   * @param {unknown} key
   * @param {TreeNode} document
   */
  constructor(key, document) {
    checkInternal(key);
    this.#document = document;
    document.registry = {
      definitions: this.#definitions,
      create(localName, is) {
        const definition = lookUp(document, localName, is);
        return definition && createAtOnce(definition);
      },
    };
  }

  /** @type {(name: unknown, type: any, options?: { extends?: string }) => void} */
  define(given, type, options = undefined) {
    if (typeof type !== 'function') throw new TypeError('A custom element needs a constructor.');
    const name = checkName(given);
    const localName = `${options?.extends ?? name}`;
    const refusal =
      (this.#definitions.has(name) && `the name "${name}" has already been used with this registry`) ||
      (this.#nameOf(type) && 'this constructor has already been used with this registry') ||
      (localName !== name && isCustomName(localName) && `"${localName}" is a valid custom element name`) ||
      (this.#isDefining && 'an element is already being defined');
    if (refusal) throw domException('NotSupportedError', refusal);
    this.#isDefining = true;
    try {
      const definition = {
        name,
        localName,
        document: this.#document,
        type,
        upgrading: [],
        ...readClass(type),
      };
      this.#definitions.set(name, definition);
      definitionsByType.set(type, definition);
      if (definition.formAssociated) require('./custom-controls.js');
    } finally {
      this.#isDefining = false;
    }
    for (const element of tree.subtreeOf(this.#document, true))
      if (element.tag === localName) enqueueUpgrade(element);
    this.#awaited.get(name)?.resolve(type);
    tree.react();
  }

  /** @param {unknown} type */
  #nameOf(type) {
    const definition = definitionsByType.get(type);
    return definition?.document === this.#document ? definition.name : null;
  }

  /** @param {unknown} name */
  get(name) {
    return this.#definitions.get(`${name}`)?.type;
  }
  /** @param {unknown} type */
  getName(type) {
    return this.#nameOf(type);
  }
  /** @param {unknown} root */
  upgrade(root) {
    for (const element of tree.subtreeOf(nodeOf(root), true)) enqueueUpgrade(element);
    tree.react();
  }

  /** @param {unknown} given */
  whenDefined(given) {
    try {
      const name = checkName(given);
      if (this.#definitions.has(name)) return Promise.resolve(this.#definitions.get(name)?.type);
      if (!this.#awaited.has(name)) this.#awaited.set(name, Promise.withResolvers());
      return this.#awaited.get(name)?.promise;
    } catch (error) {
      return Promise.reject(error);
    }
  }
}
defineInterface(CustomElementRegistry);

/** @global customElements */
module.exports = {
  CustomElementRegistry,
  customElements: new CustomElementRegistry(INTERNAL, tree.document),
};
