// https://w3c.github.io/webcrypto/#subtlecrypto-interface
// UNSUPPORTED: everything that needs a key.

const { digest } = require('native:web');
const { body: waits } = require('../hosts/profile.js');
const { viewBytes } = require('./bytes.js');
const { domException } = require('./idl.js');
const { later } = require('./later.js');

const subtle = {
  /** @type {(algorithm: any, data: unknown) => Promise<ArrayBuffer>} */
  digest: (algorithm, data) =>
    new Promise((resolve) => {
      const bytes = viewBytes(data);
      if (!bytes) throw new TypeError("The value is not of type 'ArrayBuffer' or 'ArrayBufferView'.");
      const hash = digest(`${algorithm?.name ?? algorithm}`.toUpperCase(), bytes);
      if (!hash) throw domException('NotSupportedError', 'Algorithm: Unrecognized name');
      later('crypto.subtle.digest', { ...waits.digest, maxDelay: 5, wait: 'io' }, () => resolve(hash));
    }),
};

module.exports = { subtle };
