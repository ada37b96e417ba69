// https://nodejs.org/docs/latest-v20.x/api/crypto.html#class-hash

const { digest, hmac } = require('native:web');
const { Buffer, asBuffer } = require('../node/buffer.js');
const { isEncoding, toBytes } = require('../node/encodings.js');
const { checkType, codedError, unsupplied } = require('../node/errors.js');
const { defineMembers, inherit } = require('../node-stream/base.js');
const { Transform } = require('../node-stream/duplex.js');
const { keyBytes } = require('./keys.js');

/** @type {Record<string, import('native:web').Hash>} */
const HASHES = {
  md5: 'MD5',
  sha1: 'SHA-1',
  sha224: 'SHA-224',
  sha256: 'SHA-256',
  sha384: 'SHA-384',
  sha512: 'SHA-512',
};

/** @type {(name: any, label?: string) => import('native:web').Hash} */
function toHash(name, label = 'algorithm') {
  checkType(name, 'string', label);
  const key = name.toLowerCase().replace(/^rsa-|(?<=^sha)2?-/, '');
  if (Object.hasOwn(HASHES, key)) return HASHES[key];
  if (/^(sha|blake2|ripemd|rmd|sm3)/.test(key)) throw unsupplied(`the hash \`${name}\``);
  throw label === 'algorithm'
    ? new Error('Digest method not supported')
    : codedError(TypeError, 'ERR_CRYPTO_INVALID_DIGEST', `Invalid digest: ${name}`);
}

/** @type {(bytes: ArrayBuffer, encoding?: string) => any} */
const present = (bytes, encoding) =>
  isEncoding(encoding) ? asBuffer(bytes).toString(encoding) : asBuffer(bytes);

/** @type {WeakMap<object, { hash: import('native:web').Hash, key?: Uint8Array, parts?: Uint8Array[] }>} */
const states = new WeakMap();

/** @param {object} hash */
function unfinished(hash) {
  const state = states.get(hash);
  if (!state?.parts) throw codedError(Error, 'ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');
  return { ...state, parts: state.parts };
}

/** @this {any} @param {any} algorithm @param {unknown} [options] @returns {any} */
function Hash(algorithm, options) {
  if (!(this instanceof Hash)) return Reflect.construct(Hash, [algorithm, options]);
  states.set(this, { hash: toHash(algorithm), parts: [] });
  Transform.call(this, options);
}

/** @this {any} @param {any} algorithm @param {unknown} key @param {any} [options] @returns {any} */
function Hmac(algorithm, key, options) {
  if (!(this instanceof Hmac)) return Reflect.construct(Hmac, [algorithm, key, options]);
  states.set(this, {
    hash: toHash(algorithm, 'hmac'),
    key: keyBytes(key, 'key', options?.encoding),
    parts: [],
  });
  Transform.call(this, options);
}

/** @type {ThisType<any> & Record<string, any>} */
const members = {
  /** @param {unknown} data @param {string} [encoding] */
  update(data, encoding) {
    unfinished(this).parts.push(toBytes(data, 'data', isEncoding(encoding) ? encoding : undefined).slice());
    return this;
  },
  /** @param {string} [encoding] */
  digest(encoding) {
    const { hash, key, parts } = unfinished(this);
    states.set(this, { hash });
    return present(
      key ? hmac(hash, key, Buffer.concat(parts)) : digest(hash, Buffer.concat(parts)),
      encoding,
    );
  },
  /** @param {Uint8Array} chunk @param {string} encoding @param {Function} callback */
  _transform(chunk, encoding, callback) {
    this.update(chunk, encoding);
    callback();
  },
  /** @param {Function} callback */
  _flush(callback) {
    callback(null, this.digest());
  },
};
for (const type of [Hash, Hmac]) {
  inherit(type, Transform);
  defineMembers(type, members);
}
defineMembers(Hash, {
  copy() {
    const { hash, parts } = unfinished(this);
    return Hash(hash).update(Buffer.concat(parts));
  },
});

/** @type {(algorithm: string, data: unknown, encoding?: string) => unknown} */
const hash = (algorithm, data, encoding = 'hex') =>
  present(digest(toHash(algorithm), toBytes(data, 'data')), encoding);

module.exports = { HASHES, Hash, Hmac, hash, toHash };
