// https://w3c.github.io/webcrypto/#subtlecrypto-interface
// UNSUPPORTED: everything that needs a key.

const { host } = require('native:loop');
const { digest } = require('native:web');
const { viewBytes } = require('./bytes.js');
const { domException } = require('./idl.js');
const { later } = require('./later.js');

/** Chromium hashes on the spot; the others on another thread. */
const WAIT = host === 'chromium' ? { ticks: 0 } : { delay: 0.2 };

const subtle = {
  /** @type {(algorithm: any, data: unknown) => Promise<ArrayBuffer>} */
  digest: (algorithm, data) =>
    new Promise((resolve) => {
      const bytes = viewBytes(data);
      if (!bytes) throw new TypeError("The value is not of type 'ArrayBuffer' or 'ArrayBufferView'.");
      const hash = digest(`${algorithm?.name ?? algorithm}`.toUpperCase(), bytes);
      if (!hash) throw domException('NotSupportedError', 'Algorithm: Unrecognized name');
      later('crypto.subtle.digest', WAIT, () => resolve(hash));
    }),
};

module.exports = { subtle };
