// https://streams.spec.whatwg.org/#qs

class CountQueuingStrategy {
  /** @param {{ highWaterMark: number }} init */
  constructor({ highWaterMark }) {
    this.highWaterMark = +highWaterMark;
  }
  size() {
    return 1;
  }
}

class ByteLengthQueuingStrategy {
  /** @param {{ highWaterMark: number }} init */
  constructor({ highWaterMark }) {
    this.highWaterMark = +highWaterMark;
  }
  /** @param {ArrayBufferView} chunk */
  size(chunk) {
    return chunk.byteLength;
  }
}

module.exports = { ByteLengthQueuingStrategy, CountQueuingStrategy };
