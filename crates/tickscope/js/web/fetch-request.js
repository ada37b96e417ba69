// https://fetch.spec.whatwg.org/#fetch-method

const loop = require('native:loop');
const { fetch: traits } = require('../hosts/profile.js');
const { send } = require('./exchange.js');
const { toRequestState } = require('./request-state.js');

/** @typedef {(reply: import('./exchange.js').Reply | null, signal?: import('./abort.js').AbortSignal) => void} Settle */

/**
 * @param {unknown} input
 * @param {unknown} init
 * @param {Settle} settle
 * @param {(reason: unknown) => void} reject
 */
function fetchRequest(input, init, settle, reject) {
  /** @param {unknown} reason */
  const fail = (reason) =>
    traits.rejectsLate ? loop.queueMicrotask('fetch rejects', () => reject(reason)) : reject(reason);
  try {
    const request = toRequestState(input, init);
    const { signal, stream } = request;
    signal?.throwIfAborted();
    /** @type {(() => void) | undefined} */
    let cancel;
    /** @param {ArrayBuffer | null} bytes */
    const start = (bytes) => {
      if (signal?.aborted) return;
      cancel = send('fetch', { ...request, bytes, redirect: request.options.redirect }, (reply) => {
        ignoreAbort?.();
        if (!signal?.aborted) settle(reply, signal);
      });
    };
    // DEVIATION: a stream is read to its end before the request begins.
    if (stream) require('./body-stream.js').readAll(stream, start, () => settle(null));
    else start(request.bytes);
    const ignoreAbort =
      signal &&
      require('./abort.js').whenAborted(signal, (reason) => {
        cancel?.();
        return traits.rejectsLate ? fail(reason) : () => fail(reason);
      });
  } catch (error) {
    fail(error);
  }
}

module.exports = { fetchRequest };
