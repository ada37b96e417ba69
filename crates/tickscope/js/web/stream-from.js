const { counting, rejecting } = require('./stream-algorithms.js');
const { Source } = require('./stream-source.js');

/** @type {(value: any) => any} */
function checkObject(value) {
  if (Object(value) !== value) throw new TypeError(`Iterator result ${String(value)} is not an object`);
  return value;
}

/** @param {Iterable<unknown>} iterable */
async function* awaitingEach(iterable) {
  yield* iterable;
}

/**
 * https://streams.spec.whatwg.org/#readable-stream-from-iterable
 * @param {any} iterable
 */
function fromIterable(iterable) {
  const open = iterable?.[Symbol.asyncIterator];
  if (!open && typeof iterable?.[Symbol.iterator] !== 'function')
    throw new TypeError('The value is not iterable.');
  const iterator = open ? checkObject(Reflect.apply(open, iterable, [])) : awaitingEach(iterable);
  const { next } = iterator;
  const source = new Source(counting(0));
  /** @param {any} result */
  const pass = (result) => (checkObject(result).done ? source.close() : source.enqueue(result.value));
  return source.start({
    pull: () => rejecting(() => Promise.resolve(Reflect.apply(next, iterator, [])).then(pass)),
    cancel: (reason) =>
      rejecting(() => Promise.resolve(iterator.return ? iterator.return(reason) : {}).then(checkObject)),
  });
}

module.exports = { fromIterable };
