// `explore` parses this file and response.js for every run, so all but the plainest call is in fetch-request.js.

const loop = require('native:loop');

const FAILURES = {
  chromium: 'Failed to fetch',
  firefox: 'NetworkError when attempting to fetch resource.',
  node: 'fetch failed',
};

/** @type {(this: unknown, input: any, init?: any) => Promise<unknown>} */
function fetch(input, init = undefined) {
  return new Promise((resolve, reject) => {
    if (loop.host !== 'node' && (this ?? globalThis) !== globalThis)
      throw new TypeError('Illegal invocation');
    /** @type {import('./fetch-request.js').Settle} */
    const settle = (reply, extras) => {
      if (reply) resolve(require('./response.js').fromReply(reply, extras));
      else reject(new TypeError(FAILURES[loop.host]));
    };
    if (init === undefined && typeof input === 'string' && input[0] === '/' && loop.host !== 'node') {
      loop.request('fetch', 'GET', input, [], null, settle);
    } else {
      require('./fetch-request.js').fetchRequest(input, init, settle, reject);
    }
  });
}

module.exports = { fetch };
