// Key derivation. Each function checks its arguments at once, and gives the work, which the thread pool may do later.

const native = require('native:web');
const { asBuffer } = require('../node/buffer.js');
const { checkInteger, codedError } = require('../node/errors.js');
const { toHash } = require('./hashes.js');
const { keyBytes } = require('./keys.js');

const LONGEST = 2 ** 31 - 1;

/** @type {Record<string, (...args: any[]) => () => unknown>} */
const derivations = {
  pbkdf2(password, salt, iterations, length, digest) {
    const hash = toHash(digest, 'digest');
    const [secret, saltBytes] = [keyBytes(password, 'password'), keyBytes(salt, 'salt')];
    checkInteger(iterations, 'iterations', 1, LONGEST);
    checkInteger(length, 'keylen', 0, LONGEST);
    return () => asBuffer(native.pbkdf2(hash, secret, saltBytes, iterations, length));
  },
  hkdf(digest, key, salt, info, length) {
    const [hash, secret] = [toHash(digest, 'digest'), keyBytes(key, 'ikm')];
    const [saltBytes, infoBytes] = [keyBytes(salt, 'salt'), keyBytes(info, 'info')];
    if (checkInteger(length, 'length', 0, LONGEST) > 255 * native.digest(hash, secret).byteLength)
      throw codedError(RangeError, 'ERR_CRYPTO_INVALID_KEYLEN', 'Invalid key length');
    return () => native.hkdf(hash, secret, saltBytes, infoBytes, length);
  },
  scrypt(password, salt, length, options = {}) {
    const [secret, saltBytes] = [keyBytes(password, 'password'), keyBytes(salt, 'salt')];
    const [cost, blockSize] = [options.N ?? options.cost ?? 16384, options.r ?? options.blockSize ?? 8];
    const parallelization = options.p ?? options.parallelization ?? 1;
    checkInteger(length, 'keylen', 0, LONGEST);
    const memory = 128 * blockSize * (cost + parallelization + 2);
    if (cost < 2 || !Number.isInteger(Math.log2(cost)) || !(memory <= (options.maxmem ?? 32 * 2 ** 20)))
      throw codedError(RangeError, 'ERR_CRYPTO_INVALID_SCRYPT_PARAMS', 'Invalid scrypt params');
    return () =>
      asBuffer(native.scrypt(secret, saltBytes, Math.log2(cost), blockSize, parallelization, length));
  },
};

module.exports = { derivations };
