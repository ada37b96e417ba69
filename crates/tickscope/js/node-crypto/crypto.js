// https://nodejs.org/docs/latest-v20.x/api/crypto.html
// Random values follow the run's seed. UNSUPPORTED: ciphers, signatures and key exchange.

const loop = require('native:loop');
const { nextTick } = require('../node/async-context.js');
const { Buffer } = require('../node/buffer.js');
const { toBytes } = require('../node/encodings.js');
const { checkInteger, checkType, codedError, outOfRange, wrongValue } = require('../node/errors.js');
const { defineLazily } = require('../node/lazy.js');
const { submit } = require('../node/thread-pool.js');
const { crypto: webcrypto } = require('../web/crypto.js');

const hashes = () => require('./hashes.js');

/** @type {(name: string, callback: any, work: () => unknown) => undefined} */
function inThreadPool(name, callback, work) {
  checkType(callback, 'function', 'callback');
  submit(`crypto.${name}`, () => callback(null, work()));
  return undefined;
}

/** @type {(target: any, offset?: number, size?: number) => any} Both are counted in the target's elements. */
function randomFillSync(target, offset = 0, size = undefined) {
  const [bytes, unit] = [toBytes(target, 'buf'), target.BYTES_PER_ELEMENT ?? 1];
  const start = checkInteger(offset * unit, 'offset', 0, bytes.length);
  const end =
    size === undefined ? bytes.length : start + checkInteger(size * unit, 'size', 0, bytes.length - start);
  for (let at = start; at < end; at++) bytes[at] = loop.random() * 256;
  return target;
}

/** @type {(size: number, callback?: Function) => any} */
function randomBytes(size, callback) {
  const bytes = randomFillSync(Buffer.alloc(size));
  return callback === undefined ? bytes : inThreadPool('randomBytes', callback, () => bytes);
}

/** @param {any[]} args The least, which is optional; the limit; a callback. */
function randomInt(...args) {
  const callback = typeof args.at(-1) === 'function' ? args.pop() : undefined;
  const [least, limit] = args.length > 1 ? args : [0, args[0]];
  checkInteger(least, 'min', Number.MIN_SAFE_INTEGER);
  if (checkInteger(limit, 'max', Number.MIN_SAFE_INTEGER) <= least)
    throw outOfRange('max', `greater than the value of "min" (${least})`, limit);
  const value = least + Math.floor(loop.random() * (limit - least));
  return callback ? nextTick(callback, undefined, value) : value;
}

/** @type {(a: unknown, b: unknown) => boolean} */
function timingSafeEqual(a, b) {
  const [first, second] = [toBytes(a, 'buf1'), toBytes(b, 'buf2')];
  if (first.length === second.length) return Buffer.compare(first, second) === 0;
  throw codedError(
    RangeError,
    'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH',
    'Input buffers must have the same byte length',
  );
}

/** @type {(type: unknown, options: { length: number }) => unknown} The length is in bits. */
function generateKeySync(type, { length }) {
  if (type !== 'hmac' && type !== 'aes') throw wrongValue('type', type, 'must be a supported key type');
  if (type === 'aes' && ![128, 192, 256].includes(length))
    throw wrongValue('options.length', length, 'must be one of: 128, 192, 256');
  return require('./keys.js').createSecretKey(randomBytes(checkInteger(length, 'options.length', 8) >> 3));
}

/** @type {Record<string, unknown>} */
const crypto = {
  createHash: (/** @type {unknown} */ algorithm, /** @type {unknown} */ options) =>
    hashes().Hash(algorithm, options),
  createHmac: (/** @type {[unknown, unknown]} */ ...args) => hashes().Hmac(...args),
  /** @type {(type: unknown, options: { length: number }, callback: unknown) => void} */
  generateKey(type, options, callback) {
    const key = generateKeySync(type, options);
    inThreadPool('generateKey', callback, () => key);
  },
  generateKeySync,
  getFips: () => 0,
  getHashes: () => Object.keys(hashes().HASHES),
  getRandomValues: webcrypto.getRandomValues.bind(webcrypto),
  pseudoRandomBytes: randomBytes,
  randomBytes,
  randomFill: (/** @type {any} */ target, /** @type {any[]} */ ...rest) =>
    inThreadPool('randomFill', rest.pop(), () => randomFillSync(target, ...rest)),
  randomFillSync,
  randomInt,
  randomUUID: webcrypto.randomUUID.bind(webcrypto),
  timingSafeEqual,
  webcrypto,
};

for (const name of ['hkdf', 'pbkdf2', 'scrypt']) {
  const prepare = (/** @type {unknown[]} */ args) => require('./derivation.js').derivations[name](...args);
  crypto[`${name}Sync`] = (/** @type {unknown[]} */ ...args) => prepare(args)();
  crypto[name] = (/** @type {unknown[]} */ ...args) => inThreadPool(name, args.pop(), prepare(args));
}

defineLazily(crypto, {
  Hash: () => hashes().Hash,
  Hmac: () => hashes().Hmac,
  KeyObject: () => require('./keys.js').KeyObject,
  createSecretKey: () => require('./keys.js').createSecretKey,
  hash: () => hashes().hash,
  subtle: () => webcrypto.subtle,
});

module.exports = crypto;
