// Most members of the DOM's interfaces live in mixins: classes in files that load when a member is first used.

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
  /** @type {any} */
  let real;
  const load = () => (real = Object.getOwnPropertyDescriptors(loadClass().prototype));
  /** @type {PropertyDescriptorMap} */
  const descriptors = {};
  for (const member of members.split(/\s+/)) {
    const name = member.replace('()', '');
    descriptors[name] =
      name === member
        ? {
            configurable: true,
            enumerable: true,
            get() {
              return (real ?? load())[name].get.call(this);
            },
            set(value) {
              (real ?? load())[name].set?.call(this, value);
            },
          }
        : {
            configurable: true,
            enumerable: true,
            writable: true,
            value(/** @type {unknown[]} */ ...args) {
              return (real ?? load())[name].value.apply(this, args);
            },
          };
  }
  return descriptors;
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
