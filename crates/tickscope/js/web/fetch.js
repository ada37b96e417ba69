// `explore` parses this file and response.js for every run, so all but the plainest call is in fetch-request.js.

const loop = require('native:loop');
const { fetch: traits, hasWindow } = require('../hosts/profile.js');

/** @type {(this: unknown, input: any, init?: any) => Promise<unknown>} */
function fetch(input, init = undefined) {
  return new Promise((resolve, reject) => {
    if (hasWindow && (this ?? globalThis) !== globalThis) throw new TypeError('Illegal invocation');
    /** @type {import('./fetch-request.js').Settle} */
    const settle = (reply, extras) => {
      if (reply) resolve(require('./response.js').fromReply(reply, extras));
      else reject(new TypeError(traits.failureMessage));
    };
    if (init === undefined && typeof input === 'string' && input[0] === '/' && hasWindow) {
      loop.request('fetch', 'GET', input, [], null, settle);
    } else {
      require('./fetch-request.js').fetchRequest(input, init, settle, reject);
    }
  });
}

module.exports = { fetch };
