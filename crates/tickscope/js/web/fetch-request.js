// https://fetch.spec.whatwg.org/#fetch-method

const loop = require('native:loop');
const { fetch: traits } = require('../hosts/profile.js');
const { toRequestState } = require('./request-state.js');

/** @typedef {(reply: loop.Reply | null, extras?: object) => void} Settle */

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
    if (stream) throw new TypeError("tickscope can't send a stream as the body of a request");
    const cancel = send('fetch', request, (reply) => {
      ignoreAbort?.();
      if (!signal?.aborted) settle(reply, { fetchSignal: signal });
    });
    const ignoreAbort =
      signal &&
      require('./abort.js').whenAborted(signal, (reason) => {
        cancel();
        return traits.rejectsLate ? fail(reason) : () => fail(reason);
      });
  } catch (error) {
    fail(error);
  }
}

/**
 * @param {'fetch' | 'XMLHttpRequest'} api
 * @param {Pick<import('./request-state.js').State, 'method' | 'url' | 'headerList' | 'bytes'>} request
 * @param {(reply: loop.Reply | null) => void} done
 * @returns {() => void} Cancels the request.
 */
function send(api, { method, url, headerList, bytes }, done) {
  if (url.startsWith('data:')) return answerLocally(api, url, require('native:web').readDataUrl(url), done);
  if (url.startsWith('blob:')) return answerLocally(api, url, require('./object-urls.js').read(url), done);
  const task = loop.request(api, method, url, headerList, bytes && new Uint8Array(bytes), (reply) =>
    done(reply && method === 'HEAD' ? { ...reply, body: new ArrayBuffer(0) } : reply),
  );
  return () => loop.cancelTask(task);
}

/**
 * @param {string} api
 * @param {string} url
 * @param {[type: string, body: ArrayBuffer] | null} found
 * @param {(reply: loop.Reply | null) => void} done
 */
function answerLocally(api, url, found, done) {
  let canceled = false;
  require('./later.js').later(`${api} of a ${url.split(':')[0]}: URL`, traits.localUrl, () => {
    if (!canceled) done(found && { url, status: 200, headers: [['content-type', found[0]]], body: found[1] });
  });
  return () => void (canceled = true);
}

module.exports = { fetchRequest, send };
