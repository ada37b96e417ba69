// https://nodejs.org/docs/latest-v20.x/api/crypto.html
// UNSUPPORTED: everything but random values, which follow the run's seed.

const loop = require('native:loop');
const { crypto } = require('../web/crypto.js');
const { unsupplied } = require('./errors.js');

/** @param {number} size @param {Function} [callback] */
function randomBytes(size, callback) {
  const bytes = require('./buffer.js').Buffer.alloc(size);
  for (let i = 0; i < size; i++) bytes[i] = loop.random() * 256;
  if (!callback) return bytes;
  require('./thread-pool.js').submit('crypto.randomBytes', () => callback(null, bytes));
  return undefined;
}

module.exports = {
  ...unsupplied('crypto', 'createHash createHmac pbkdf2 pbkdf2Sync scrypt scryptSync'),
  getRandomValues: crypto.getRandomValues.bind(crypto),
  randomBytes,
  randomUUID: crypto.randomUUID.bind(crypto),
  webcrypto: crypto,
};
