// https://streams.spec.whatwg.org/#qs

const { defineInterface, toDictionary } = require('./idl.js');

const byCount = { size: () => 1 };
const byLength = { size: (/** @type {ArrayBufferView} */ chunk) => chunk.byteLength };

/** @param {unknown} init */
function toMark(init) {
  const { highWaterMark } = toDictionary(init);
  if (highWaterMark === undefined) throw new TypeError("The required member 'highWaterMark' is undefined.");
  return +highWaterMark;
}

class CountQueuingStrategy {
  #highWaterMark;

  /** @param {unknown} init */
  constructor(init) {
    this.#highWaterMark = toMark(init);
  }
  get highWaterMark() {
    return this.#highWaterMark;
  }
  get size() {
    return byCount.size;
  }
}
defineInterface(CountQueuingStrategy);

class ByteLengthQueuingStrategy {
  #highWaterMark;

  /** @param {unknown} init */
  constructor(init) {
    this.#highWaterMark = toMark(init);
  }
  get highWaterMark() {
    return this.#highWaterMark;
  }
  get size() {
    return byLength.size;
  }
}
defineInterface(ByteLengthQueuingStrategy);

module.exports = { ByteLengthQueuingStrategy, CountQueuingStrategy };
