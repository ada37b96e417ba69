// Attributes beyond `getAttribute` and `setAttribute`: namespaces, `Attr` objects and `dataset`.

/** @import { Attribute, TreeNode } from './types.js' */
const { INTERNAL, checkInternal, defineInterface, domException } = require('../web/idl.js');
const { defineList, makeLive } = require('./collections.js');
const { checkAttributeName } = require('./names.js');
const { attributeName } = require('./element.js');
const { nodeOf, partOf, wrap } = require('./node.js');
const { attributeOf, changeAttribute, document, hasAttribute, react, setAttribute } = require('./tree.js');

/** @type {(element: TreeNode, attribute: Attribute | undefined, value: string | null) => void} */
function change(element, attribute, value) {
  if (attribute) changeAttribute(element, attribute, value);
  react();
}

/** @type {(element: unknown, name: unknown) => Attribute | undefined} */
function findByName(element, name) {
  const wanted = attributeName(element, name);
  return nodeOf(element).attributes.find((it) => it.name === wanted);
}

/** @type {(element: unknown, namespace: unknown, localName: unknown) => Attribute | undefined} */
function findInNamespace(element, namespace, localName) {
  return nodeOf(element).attributes.find(
    (it) => it.namespace === (namespace || null) && it.localName === `${localName}`,
  );
}

/** @type {(element: unknown, attr: Attr) => Attr | null} Returns the `Attr` that it replaces. */
let attach;

/** DEVIATION: an `Attr` is not a `Node`. */
class Attr {
  #attribute;
  #element;

  /**
   * @param {unknown} key
   * @param {Attribute} attribute
   * @param {TreeNode | null} element
   */
  constructor(key, attribute, element) {
    checkInternal(key);
    this.#attribute = attribute;
    this.#element = element;
  }

  static {
    attach = (holder, attr) => {
      const element = nodeOf(holder);
      const attribute = attr.#attribute;
      if (attr.#owner === element) return attr;
      if (attr.#owner) throw domException('InUseAttributeError', 'The attribute belongs to another element.');
      const old = findInNamespace(holder, attribute.namespace, attribute.localName);
      const replaced = wrapAttribute(old, element);
      attr.#element = element;
      if (old && replaced) {
        // The new `Attr` takes over the old one's place, so that observers see one change.
        replaced.#attribute = { ...old };
        attr.#attribute = Object.assign(old, { object: attr });
      }
      change(element, attr.#attribute, attribute.value);
      return replaced;
    };
  }

  get #owner() {
    return this.#element?.attributes.includes(this.#attribute) ? this.#element : null;
  }
  get ownerElement() {
    return wrap(this.#owner);
  }
  get ownerDocument() {
    return wrap(this.#element?.document ?? document);
  }
  get nodeType() {
    return 2;
  }
  get specified() {
    return true;
  }
  get name() {
    return this.#attribute.name;
  }
  get localName() {
    return this.#attribute.localName;
  }
  get namespaceURI() {
    return this.#attribute.namespace;
  }
  get prefix() {
    return this.#attribute.name.slice(0, -this.#attribute.localName.length - 1) || null;
  }
  get value() {
    return this.#attribute.value;
  }
  set value(value) {
    if (this.#owner) change(this.#owner, this.#attribute, `${value}`);
    else this.#attribute.value = `${value}`;
  }
}
defineInterface(Attr);
const { name: nodeName, value: nodeValue } = Object.getOwnPropertyDescriptors(Attr.prototype);
Object.defineProperties(Attr.prototype, { nodeName, nodeValue, textContent: nodeValue });

/** @type {(attribute: Attribute | undefined, element: TreeNode | null) => Attr | null} */
function wrapAttribute(attribute, element) {
  return attribute ? (attribute.object ??= new Attr(INTERNAL, attribute, element)) : null;
}

/** @type {(holder: unknown, attribute: Attribute | undefined) => Attr | null} */
function detach(holder, attribute) {
  if (!attribute) throw domException('NotFoundError', 'The element has no such attribute.');
  change(nodeOf(holder), attribute, null);
  return wrapAttribute(attribute, null);
}

const ELEMENT = Symbol('element');

class NamedNodeMap {
  /**
   * @param {unknown} key
   * @param {unknown} element
   */
  constructor(key, element) {
    checkInternal(key);
    this[ELEMENT] = element;
  }

  /** @param {unknown} name */
  getNamedItem(name) {
    return wrapAttribute(findByName(this[ELEMENT], name), nodeOf(this[ELEMENT]));
  }
  /** @param {Attr} attr */
  setNamedItem(attr) {
    return attach(this[ELEMENT], attr);
  }
  /** @param {unknown} name */
  removeNamedItem(name) {
    return detach(this[ELEMENT], findByName(this[ELEMENT], name));
  }
  /** @type {(namespace: unknown, localName: unknown) => Attr | null} */
  getNamedItemNS(namespace, localName) {
    return wrapAttribute(findInNamespace(this[ELEMENT], namespace, localName), nodeOf(this[ELEMENT]));
  }
  /** @param {Attr} attr */
  setNamedItemNS(attr) {
    return attach(this[ELEMENT], attr);
  }
  /** @type {(namespace: unknown, localName: unknown) => Attr | null} */
  removeNamedItemNS(namespace, localName) {
    return detach(this[ELEMENT], findInNamespace(this[ELEMENT], namespace, localName));
  }
}
defineList(NamedNodeMap);

class DOMStringMap {}
defineInterface(DOMStringMap);

/** @param {TreeNode} element */
function makeDataset(element) {
  /** @type {(key: string) => string} */
  const nameOf = (key) => `data-${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  /** @type {(key: string | symbol) => string | null} */
  const read = (key) => (typeof key === 'string' ? attributeOf(element, nameOf(key)) : null);
  /** @type {(key: string | symbol, value: string | null) => boolean} */
  const write = (key, value) => {
    if (typeof key === 'string') setAttribute(element, checkAttributeName(nameOf(key)), value);
    return true;
  };
  return new Proxy(new DOMStringMap(), {
    get: (map, key) => read(key) ?? Reflect.get(map, key),
    has: (map, key) => read(key) !== null || key in map,
    set: (_, key, value) => write(key, `${value}`),
    deleteProperty: (_, key) => write(key, null),
    ownKeys: () =>
      element.attributes
        .filter(({ name }) => name.startsWith('data-'))
        .map(({ name }) => name.slice(5).replace(/-([a-z])/g, (_, letter) => letter.toUpperCase())),
    getOwnPropertyDescriptor: (_, key) =>
      read(key) === null
        ? undefined
        : { value: read(key), writable: true, enumerable: true, configurable: true },
  });
}

class Attributes {
  get attributes() {
    return partOf(this, 'attributes', (element) => {
      const map = new NamedNodeMap(INTERNAL, this);
      const present = (/** @type {Attribute} */ attribute) => wrapAttribute(attribute, element);
      return makeLive(
        map,
        () => element.attributes,
        present,
        (name) => map.getNamedItem(name),
      );
    });
  }
  get dataset() {
    return partOf(this, 'dataset', makeDataset);
  }

  hasAttributes() {
    return nodeOf(this).attributes.length > 0;
  }
  getAttributeNames() {
    return nodeOf(this).attributes.map(({ name }) => name);
  }

  /** @type {(name: unknown, force?: unknown) => boolean} */
  toggleAttribute(name, force) {
    const checked = checkAttributeName(attributeName(this, name));
    const present = hasAttribute(nodeOf(this), checked);
    const wanted = force === undefined ? !present : !!force;
    if (wanted !== present) setAttribute(nodeOf(this), checked, wanted ? '' : null);
    return wanted;
  }

  /** @type {(namespace: unknown, localName: unknown) => string | null} */
  getAttributeNS(namespace, localName) {
    return findInNamespace(this, namespace, localName)?.value ?? null;
  }
  /** @type {(namespace: unknown, localName: unknown) => boolean} */
  hasAttributeNS(namespace, localName) {
    return findInNamespace(this, namespace, localName) !== undefined;
  }
  /** @type {(namespace: unknown, qualifiedName: unknown, value: unknown) => void} */
  setAttributeNS(namespace, qualifiedName, value) {
    const name = checkAttributeName(`${qualifiedName}`);
    const localName = name.slice(name.indexOf(':') + 1);
    if (localName !== name && !namespace)
      throw domException('NamespaceError', `'${name}' needs a namespace.`);
    const fresh = { name, localName, namespace: namespace ? `${namespace}` : null, value: '' };
    change(nodeOf(this), findInNamespace(this, namespace, localName) ?? fresh, `${value}`);
  }
  /** @type {(namespace: unknown, localName: unknown) => void} */
  removeAttributeNS(namespace, localName) {
    change(nodeOf(this), findInNamespace(this, namespace, localName), null);
  }

  /** @param {unknown} name */
  getAttributeNode(name) {
    return wrapAttribute(findByName(this, name), nodeOf(this));
  }
  /** @param {Attr} attr */
  setAttributeNode(attr) {
    return attach(this, attr);
  }
  /** @type {(namespace: unknown, localName: unknown) => Attr | null} */
  getAttributeNodeNS(namespace, localName) {
    return wrapAttribute(findInNamespace(this, namespace, localName), nodeOf(this));
  }
  /** @param {Attr} attr */
  setAttributeNodeNS(attr) {
    return attach(this, attr);
  }
  /** @param {Attr} attr */
  removeAttributeNode(attr) {
    return detach(
      this,
      nodeOf(this).attributes.find((it) => it.object === attr),
    );
  }
}

module.exports = { Attributes, Attr, NamedNodeMap, DOMStringMap, wrapAttribute };
