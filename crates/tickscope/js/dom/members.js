// Most members of the DOM's interfaces live in mixins: classes in files that load when a member is first used.

const { apply } = Reflect;

/** @type {Map<string, { load: () => any, members: string, stubs?: PropertyDescriptorMap }>} */
const mixins = new Map();

/** @type {(load: () => object, members: Record<string, string>) => void} `load` gives the classes of these names. */
function declareMixins(load, members) {
  for (const name of Object.keys(members))
    mixins.set(name, { load: () => Reflect.get(load(), name), members: members[name] });
}

/**
 * The stubs stay for good, so a program may keep or wrap one, and a prototype never changes shape under Boa's caches.
 * @param {() => Function} loadClass
 * @param {string} members
 */
function makeStubs(loadClass, members) {
  /** @type {PropertyDescriptorMap} */
  const descriptors = Object.create(null);
  for (const member of members.split(/\s+/)) {
    const name = member.replace('()', '');
    descriptors[name] = (name === member ? accessorStub : methodStub)(loadClass, name);
  }
  return descriptors;
}

/** @type {(loadClass: () => Function, name: string) => PropertyDescriptor} */
function accessorStub(loadClass, name) {
  /** @type {any} */
  let real;
  const load = () => (real = Object.getOwnPropertyDescriptor(loadClass().prototype, name));
  return {
    configurable: true,
    enumerable: true,
    get() {
      return apply((real ?? load()).get, this, []);
    },
    set(value) {
      if ((real ?? load()).set) apply(real.set, this, [value]);
    },
  };
}

/** @type {(loadClass: () => Function, name: string) => PropertyDescriptor} */
function methodStub(loadClass, name) {
  /** @type {Function | undefined} */
  let real;
  const { [name]: value } = {
    [name](/** @type {unknown[]} */ ...args) {
      return apply((real ??= /** @type {Function} */ (loadClass().prototype[name])), this, args);
    },
  };
  return { configurable: true, enumerable: true, writable: true, value };
}

/** @type {(type: Function, names: string) => void} */
function include(type, names) {
  for (const name of names.split(/\s+/)) {
    const mixin = mixins.get(name);
    if (!mixin) throw new Error(`mixins.js doesn't declare ${name}`);
    Object.defineProperties(type.prototype, (mixin.stubs ??= makeStubs(mixin.load, mixin.members)));
  }
}

module.exports = { declareMixins, include };
