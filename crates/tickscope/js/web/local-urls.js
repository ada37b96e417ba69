// `data:` and `blob:` URLs: https://fetch.spec.whatwg.org/#scheme-fetch

const { readDataUrl } = require('native:web');
const { fetch: traits } = require('../hosts/profile.js');
const { later } = require('./later.js');

/**
 * @param {string} api
 * @param {{ method: string, url: string }} request
 * @param {(reply: import('./types.js').Reply | null) => void} done
 * @returns {() => void} Cancels the request.
 */
function answer(api, { method, url }, done) {
  const scheme = url.split(':')[0];
  const found =
    scheme === 'data' ? readDataUrl(url) : method === 'GET' ? require('./object-urls.js').read(url) : null;
  let canceled = false;
  later(`${api} of a ${scheme}: URL`, traits.localUrl, () => {
    if (canceled) return;
    const body = found && method !== 'HEAD' ? found[1] : new ArrayBuffer(0);
    done(found && { url, status: 200, headers: [['content-type', found[0]]], body });
  });
  return () => void (canceled = true);
}

module.exports = { answer };
