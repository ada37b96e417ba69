// `explore` parses this file and response.js for every run, so all but the plainest call is in fetch-request.js.

const { fetch: traits, hasWindow } = require('../hosts/profile.js');
const { send } = require('./exchange.js');

/** @type {(this: unknown, input: any, init?: any) => Promise<unknown>} */
function fetch(input, init = undefined) {
  return new Promise((resolve, reject) => {
    if (hasWindow && (this ?? globalThis) !== globalThis) throw new TypeError('Illegal invocation');
    /** @type {import('./fetch-request.js').Settle} */
    const settle = (reply, signal) => {
      if (reply) resolve(require('./response.js').fromReply(reply, signal));
      else reject(new TypeError(traits.failureMessage));
    };
    if (init === undefined && typeof input === 'string' && input[0] === '/' && hasWindow) {
      send('fetch', { method: 'GET', url: input, headerList: [], bytes: null }, settle);
    } else {
      require('./fetch-request.js').fetchRequest(input, init, settle, reject);
    }
  });
}

/** @global fetch */
module.exports = { fetch };
