const { random } = require('native:loop');
const { viewBytes } = require('./bytes.js');
const { INTERNAL, checkInternal, defineInterface, domException } = require('./idl.js');

const MOST_BYTES = 65536;

/** @param {number} limit */
const below = (limit) => Math.floor(random() * limit);

/**
 * https://w3c.github.io/webcrypto/#crypto-interface
 * DEVIATION: the values follow from the run's seed, so they are no secret.
 */
class Crypto {
  /** @param {unknown} key */
  constructor(key) {
    checkInternal(key);
  }

  get subtle() {
    return require('./subtle-crypto.js').subtle;
  }

  /** @param {any} array */
  getRandomValues(array) {
    const bytes = ArrayBuffer.isView(array) && viewBytes(array);
    if (!bytes) throw new TypeError("The value is not of type 'ArrayBufferView'.");
    if (!/int/i.test(Reflect.get(array, Symbol.toStringTag))) {
      throw domException('TypeMismatchError', 'The array must hold integers.');
    }
    if (bytes.length > MOST_BYTES)
      throw domException('QuotaExceededError', `The array exceeds ${MOST_BYTES} bytes.`);
    for (let index = 0; index < bytes.length; index++) bytes[index] = below(256);
    return array;
  }

  randomUUID() {
    const hex = (/** @type {number} */ length) =>
      Array.from({ length }, () => below(16).toString(16)).join('');
    return `${hex(8)}-${hex(4)}-4${hex(3)}-${'89ab'[below(4)]}${hex(3)}-${hex(12)}`;
  }
}
defineInterface(Crypto);

/** @global crypto */
module.exports = { Crypto, crypto: new Crypto(INTERNAL) };
