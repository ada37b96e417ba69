/**
 * Gives `object` properties that are computed when first read, and are ordinary ones from then on.
 * @param {object} object
 * @param {Record<string, () => unknown>} makers
 */
function defineLazily(object, makers) {
  for (const name of Object.keys(makers)) {
    /** @param {unknown} value */
    const set = (value) => {
      Object.defineProperty(object, name, { value, writable: true });
      return value;
    };
    Object.defineProperty(object, name, {
      get: () => set(makers[name]()),
      set,
      enumerable: true,
      configurable: true,
    });
  }
}

module.exports = { defineLazily };
