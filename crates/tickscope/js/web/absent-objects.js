// Stand-ins for whole objects, classes and namespaces. `absent.js` makes their members.

const { chromiumGlobal, chromiumInterface, missingMembers } = require('native:web');
const { completeInterface, nameOf, report, standIn } = require('./absent.js');

/** @type {(what: string, name: string) => object} An instance of an interface, which may be one that is supplied. */
function absentObject(what, name) {
  const object = Object.create(Reflect.get(globalThis, name)?.prototype ?? null);
  for (let row; (row = chromiumInterface(name)); name = row[1]) {
    for (const member of row.slice(2).filter((it) => it[0] !== '.'))
      Object.defineProperty(object, nameOf(member), { ...standIn(`${what}.`, member), enumerable: false });
  }
  return object;
}

/** @type {(name: string, namespace: object) => object} As for `CSS`. */
function completeNamespace(name, namespace) {
  for (const member of missingMembers(name, namespace, namespace))
    Object.defineProperty(namespace, nameOf(member), standIn(`${name}.`, member));
  return Object.defineProperty(namespace, Symbol.toStringTag, { value: name, configurable: true });
}

/** @type {(name: string, parent: string) => Function} Nothing is an instance of it. */
function absentClass(name, parent) {
  const { [name]: type } = {
    [name]: function () {
      throw new Error(report(name));
    },
  };
  const base = Reflect.get(globalThis, parent);
  if (base?.prototype) Object.setPrototypeOf(Object.setPrototypeOf(type, base).prototype, base.prototype);
  Object.defineProperty(type.prototype, Symbol.toStringTag, { value: name, configurable: true });
  completeInterface(type, false);
  return type;
}

/** @param {string} name */
function absentGlobal(name) {
  const [, parent] = chromiumInterface(name) ?? [];
  if (parent) return parent === 'namespace' ? completeNamespace(name, {}) : absentClass(name, parent);
  const { value, get } = standIn('', chromiumGlobal(name) ?? name);
  return value ?? get?.();
}

module.exports = { absentGlobal, absentObject, completeNamespace };
