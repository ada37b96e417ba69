/**
 * Gives `object` properties that are computed when first read. They stay accessors: when a getter here replaced
 * itself, Boa's next read from the same place called the value as if it were the getter.
 * @param {object} object
 * @param {Record<string, () => unknown>} makers
 */
function defineLazily(object, makers) {
  for (const name of Object.keys(makers)) {
    /** @type {{ value: unknown } | undefined} */
    let known;
    Object.defineProperty(object, name, {
      get: () => (known ??= { value: makers[name]() }).value,
      set(value) {
        known = { value };
      },
      enumerable: true,
      configurable: true,
    });
  }
}

module.exports = { defineLazily };
