// What stands for the things that the real runner has and tickscope lacks. Packages import much that a test never
// reaches, so only a use makes the test unsupported.

const { lack } = require('./session.js');

/** @param {string} list */
const split = (list) => (list === '' ? [] : list.split(' '));

/** @param {string} name @returns {Function} It can be extended, spied on and mocked like any other. */
function absentFunction(name) {
  const refuse = function () {
    lack(`\`${name}\``);
  };
  return Object.defineProperty(refuse, 'name', { value: name.slice(name.lastIndexOf('.') + 1) });
}

/** Whatever is read from it is absent too. @param {string} name @param {object} target @returns {any} */
function absent(name, target = absentFunction(name)) {
  /** @type {Map<string, unknown>} */
  const members = new Map();
  return new Proxy(target, {
    get(_, key) {
      if (key === Symbol.toPrimitive) return absentFunction(name);
      // Test libraries ask any value whether it is a promise, a compiled module, a spy or a matcher.
      if (typeof key === 'symbol' || key in target || /^(then|asymmetricMatch|[_$].*)$/.test(key))
        return Reflect.get(target, key);
      if (!members.has(key)) members.set(key, absent(`${name}.${key}`));
      return members.get(key);
    },
  });
}

/**
 * Gives `target` each of the real names that it lacks.
 * @param {object} target @param {import('./types.js').Names} names
 */
function complete(target, { functions, objects, values }) {
  /** @param {string[]} names @param {(name: string) => unknown} make */
  function add(names, make) {
    for (const name of names.filter((it) => !(it in target)))
      Object.defineProperty(target, name, { value: make(name), writable: true, configurable: true });
  }
  add(split(functions), (name) => absent(name));
  add(split(objects), (name) => absent(name, {}));
  add(Object.keys(values), (name) => values[name]);
  return target;
}

module.exports = { absent, absentFunction, complete, split };
