// Headers, URLSearchParams and FormData are each a list of names and values.

/**
 * Reads a sequence of pairs, or a record.
 * @param {any} init
 * @returns {[unknown, unknown][]}
 */
function toPairs(init) {
  if (Object(init) !== init) throw new TypeError('Expected a list of pairs, or an object.');
  if (!init[Symbol.iterator]) return Object.entries(init);
  return Array.from(init, (/** @type {any} */ item) => {
    const pair = typeof item === 'object' ? [...item] : [];
    if (pair.length !== 2) throw new TypeError('Each item must be a pair of a name and a value.');
    return [pair[0], pair[1]];
  });
}

/**
 * @template Value
 * @param {[string, Value][]} list
 * @param {(pair: [string, Value], index: number) => boolean} isUnwanted
 */
function removePairs(list, isUnwanted) {
  for (let index = list.length - 1; index >= 0; index--) {
    if (isUnwanted(list[index], index)) list.splice(index, 1);
  }
}

/**
 * Replaces the first pair of this name and removes the others, or appends.
 * @template Value
 * @param {[string, Value][]} list
 * @param {string} name
 * @param {Value} value
 */
function setPair(list, name, value) {
  const first = list.findIndex(([key]) => key === name);
  if (first >= 0) removePairs(list, ([key], index) => key === name && index > first);
  list[first < 0 ? list.length : first] = [name, value];
}

/** @type {(a: [string, unknown], b: [string, unknown]) => number} */
const byName = ([a], [b]) => (a < b ? -1 : a > b ? 1 : 0);

/**
 * Adds `entries`, `keys`, `values`, `forEach` and iteration, all of which see changes made on the way.
 * @param {Function} type
 * @param {(self: any) => [string, unknown][]} pairsOf
 */
function defineIterable(type, pairsOf) {
  class PairIterator {
    #next;

    /** @param {() => IteratorResult<unknown>} next */
    constructor(next) {
      this.#next = next;
    }
    next() {
      return this.#next();
    }
  }
  const { prototype } = PairIterator;
  Object.setPrototypeOf(prototype, Object.getPrototypeOf(Object.getPrototypeOf([].values())));
  Reflect.deleteProperty(prototype, 'constructor');
  Object.defineProperties(prototype, {
    next: { enumerable: true },
    [Symbol.toStringTag]: { value: `${type.name} Iterator`, configurable: true },
  });
  /** @type {(self: unknown, pick: (pair: [string, unknown]) => any) => any} */
  function iterate(self, pick) {
    let index = 0;
    return new PairIterator(() => {
      const pair = pairsOf(self)[index];
      if (!pair) return { value: undefined, done: true };
      index++;
      return { value: pick(pair), done: false };
    });
  }
  const methods = {
    entries() {
      return iterate(this, (pair) => [...pair]);
    },
    keys() {
      return iterate(this, (pair) => pair[0]);
    },
    values() {
      return iterate(this, (pair) => pair[1]);
    },
    /** @param {Function} callback */
    forEach(callback, self = undefined) {
      for (const [name, value] of iterate(this, (pair) => pair)) callback.call(self, value, name, this);
    },
  };
  Object.assign(type.prototype, methods, { [Symbol.iterator]: methods.entries });
}

module.exports = { toPairs, removePairs, setPair, byName, defineIterable };
