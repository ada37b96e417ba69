// https://nodejs.org/docs/latest-v20.x/api/crypto.html#class-keyobject
// UNSUPPORTED: public and private keys.

const { Buffer } = require('../node/buffer.js');
const { toBytes } = require('../node/encodings.js');

class KeyObject {
  #bytes;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
  }

  get type() {
    return 'secret';
  }
  get symmetricKeySize() {
    return this.#bytes.length;
  }
  get [Symbol.toStringTag]() {
    return 'KeyObject';
  }
  /** @param {{ format?: string }} [options] */
  export(options) {
    const bytes = Buffer.from(this.#bytes);
    return options?.format === 'jwk' ? { kty: 'oct', k: bytes.toString('base64url') } : bytes;
  }
  /** @param {KeyObject} other */
  equals(other) {
    return this.export().equals(other.export());
  }
}

/** @type {(key: unknown, name: string, encoding?: string) => Uint8Array} A copy. */
const keyBytes = (key, name, encoding) =>
  key instanceof KeyObject ? key.export() : toBytes(key, name, encoding).slice();

/** @type {(key: unknown, encoding?: string) => KeyObject} */
const createSecretKey = (key, encoding) => new KeyObject(keyBytes(key, 'key', encoding));

module.exports = { KeyObject, createSecretKey, keyBytes };
