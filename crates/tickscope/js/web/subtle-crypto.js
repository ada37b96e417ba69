// https://w3c.github.io/webcrypto/#subtlecrypto-interface
// UNSUPPORTED: ciphers, and public and private keys.

const { random } = require('native:loop');
const native = require('native:web');
const { lacking } = require('../hosts/lacking.js');
const { body: waits } = require('../hosts/profile.js');
const { viewBytes } = require('./bytes.js');
const { INTERNAL, checkInternal, defineInterface, domException } = require('./idl.js');
const { later } = require('./later.js');

/** @type {Record<string, number | undefined>} In bits. */
const BLOCK_SIZES = { 'SHA-1': 512, 'SHA-256': 512, 'SHA-384': 1024, 'SHA-512': 1024 };
/** @type {Record<string, string[] | undefined>} */
const USAGES = {
  HMAC: ['sign', 'verify'],
  PBKDF2: ['deriveKey', 'deriveBits'],
  HKDF: ['deriveKey', 'deriveBits'],
};

/** @type {(key: CryptoKey, name: string, usage: string) => Uint8Array} */
let secretOf;

class CryptoKey {
  #secret;
  #facts;

  /** @param {unknown} token @param {Uint8Array} secret @param {{ algorithm: any, extractable: boolean, usages: string[] }} facts */
  constructor(token, secret, facts) {
    checkInternal(token);
    this.#secret = secret;
    this.#facts = facts;
  }

  get type() {
    return 'secret';
  }
  get algorithm() {
    return this.#facts.algorithm;
  }
  get extractable() {
    return this.#facts.extractable;
  }
  get usages() {
    return this.#facts.usages;
  }

  static {
    secretOf = (key, name, usage) => {
      if (key.algorithm.name === name && (usage === 'export' ? key.extractable : key.usages.includes(usage)))
        return key.#secret;
      throw domException('InvalidAccessError', 'The key does not allow this operation.');
    };
  }
}
defineInterface(CryptoKey);

/** @param {any} algorithm */
const nameOf = (algorithm) => `${algorithm?.name ?? algorithm}`.toUpperCase();

/** @param {unknown} algorithm */
function toHash(algorithm) {
  if (BLOCK_SIZES[nameOf(algorithm)]) return /** @type {native.Hash} */ (nameOf(algorithm));
  throw domException('NotSupportedError', 'Algorithm: Unrecognized name');
}

/** @param {unknown} algorithm */
function toKeyed(algorithm) {
  if (USAGES[nameOf(algorithm)]) return nameOf(algorithm);
  throw domException('NotSupportedError', lacking(`the algorithm ${nameOf(algorithm)} of \`crypto.subtle\``));
}

/** @param {unknown} data */
function toBytes(data) {
  const bytes = viewBytes(data);
  if (!bytes) throw new TypeError("The value is not of type 'ArrayBuffer' or 'ArrayBufferView'.");
  return bytes;
}

/** @type {(secret: Uint8Array, given: any, extractable: unknown, usages: string[]) => CryptoKey} */
function createKey(secret, given, extractable, usages) {
  const name = toKeyed(given);
  if (
    usages.length === 0 ||
    !usages.every((usage) => USAGES[name]?.includes(usage)) ||
    (extractable && name !== 'HMAC')
  )
    throw domException('SyntaxError', 'Cannot create a key using the specified key usages.');
  if (name === 'HMAC' && secret.length === 0)
    throw domException('DataError', 'HMAC key data must not be empty');
  const details = name === 'HMAC' && { hash: { name: toHash(given.hash) }, length: secret.length * 8 };
  return new CryptoKey(INTERNAL, secret, {
    algorithm: { name, ...details },
    extractable: Boolean(extractable),
    usages: [...usages],
  });
}

/** @type {(algorithm: any) => number} In bits. */
const keyLength = (algorithm) =>
  toKeyed(algorithm) && (algorithm.length ?? BLOCK_SIZES[toHash(algorithm.hash)]);

/** @type {(algorithm: any, key: CryptoKey, bits: number, usage: string) => ArrayBuffer} */
function derive(algorithm, key, bits, usage) {
  const name = toKeyed(algorithm);
  const [secret, hash, salt] = [secretOf(key, name, usage), toHash(algorithm.hash), toBytes(algorithm.salt)];
  if (bits % 8 !== 0 || algorithm.iterations === 0)
    throw domException('OperationError', 'The length or the iterations are invalid.');
  if (name === 'HKDF') return native.hkdf(hash, secret, salt, toBytes(algorithm.info), bits / 8);
  return native.pbkdf2(hash, secret, salt, algorithm.iterations, bits / 8);
}

/** @type {(algorithm: unknown, key: CryptoKey, data: unknown, usage: string) => ArrayBuffer} */
function mac(algorithm, key, data, usage) {
  const secret = secretOf(key, toKeyed(algorithm), usage);
  return native.hmac(key.algorithm.hash.name, secret, toBytes(data));
}

/** @type {Record<string, (...args: any[]) => unknown>} */
const operations = {
  digest: (algorithm, data) => native.digest(toHash(algorithm), toBytes(data)),
  generateKey(algorithm, extractable, usages) {
    const secret = Uint8Array.from({ length: keyLength(algorithm) / 8 }, () => random() * 256);
    return createKey(secret, algorithm, extractable, usages);
  },
  importKey(format, data, algorithm, extractable, usages) {
    toKeyed(algorithm);
    const text = format === 'jwk' && native.fromBase64(`${data.k}`.replaceAll('-', '+').replaceAll('_', '/'));
    const secret = text ? Uint8Array.from(text, (letter) => letter.charCodeAt(0)) : toBytes(data).slice();
    return createKey(secret, algorithm, extractable, usages);
  },
  exportKey(format, key) {
    const secret = secretOf(key, 'HMAC', 'export');
    if (format !== 'jwk') return secret.slice().buffer;
    const k = native
      .toBase64(String.fromCharCode(...secret))
      ?.replaceAll('+', '-')
      .replaceAll('/', '_')
      .replaceAll('=', '');
    return {
      alg: key.algorithm.hash.name.replace('SHA-', 'HS'),
      ext: true,
      k,
      key_ops: key.usages,
      kty: 'oct',
    };
  },
  sign: (algorithm, key, data) => mac(algorithm, key, data, 'sign'),
  verify: (algorithm, key, signature, data) =>
    `${new Uint8Array(mac(algorithm, key, data, 'verify'))}` === `${toBytes(signature)}`,
  deriveBits: (algorithm, key, bits) => derive(algorithm, key, bits, 'deriveBits'),
  deriveKey: (algorithm, key, derived, extractable, usages) =>
    createKey(
      new Uint8Array(derive(algorithm, key, keyLength(derived), 'deriveKey')),
      derived,
      extractable,
      usages,
    ),
};
for (const name of ['encrypt', 'decrypt', 'wrapKey', 'unwrapKey']) {
  operations[name] = () => {
    throw domException('NotSupportedError', lacking(`\`crypto.subtle.${name}\``));
  };
}

/** @type {Record<string, (...args: unknown[]) => Promise<unknown>>} */
const subtle = {};
for (const [name, operation] of Object.entries(operations)) {
  subtle[name] = (...args) =>
    new Promise((resolve) => {
      const result = operation(...args);
      if (name === 'importKey' || name === 'exportKey') resolve(result);
      else
        later(`crypto.subtle.${name}`, { ...waits.digest, maxDelay: 5, wait: 'io' }, () => resolve(result));
    });
}

module.exports = { CryptoKey, subtle };
