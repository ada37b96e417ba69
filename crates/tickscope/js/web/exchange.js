// One request and its reply, through any redirects: https://fetch.spec.whatwg.org/#http-fetch

const loop = require('native:loop');
const { transportFor } = require('./local-servers.js');

/**
 * @typedef {object} Outgoing
 * @property {string} method
 * @property {string} url
 * @property {[string, string][]} headerList
 * @property {ArrayBuffer | null} bytes
 * @property {unknown} [redirect] The mode; `follow` by default.
 * @property {number} [redirects] How many led to it.
 *
 * @typedef {import('./types.js').Reply & { redirected?: boolean, type?: string, download?: import('./download.js').Download }} Reply
 * With a `download`, the body is yet to come.
 */

/**
 * @param {string} api
 * @param {Outgoing} request
 * @param {(reply: Reply | null) => void} done Null for a network error.
 * @returns {() => void} Cancels the request.
 */
function send(api, request, done) {
  const { method, url, headerList, bytes } = request;
  if (url.startsWith('data:') || url.startsWith('blob:'))
    return require('./local-urls.js').answer(api, request, done);
  /** @type {Reply['download']} */
  let download;
  /** @type {(reply: Reply | null, continues: boolean) => void} */
  const receive = (reply, continues) => {
    if (!reply) return done(null);
    const { status } = reply;
    const turn = status > 300 && status < 309 ? require('./redirects.js').turnOf(request, reply) : undefined;
    const isBodiless = method === 'HEAD' || status === 204 || status === 205 || status === 304;
    if (turn || isBodiless) cancel();
    if (turn?.next) return void (cancel = send(api, turn.next, done));
    if (turn) return done(turn.reply ?? null);
    if (request.redirects) reply.redirected = true;
    if (isBodiless) reply.body = new ArrayBuffer(0);
    else if (continues) reply.download = download = new (require('./download.js').Download)(cancel);
    done(reply);
  };
  /** @type {(piece: ArrayBuffer | null, isLast: boolean) => void} */
  const more = (piece, isLast) => download?.receive(piece, isLast);
  const local = transportFor(method, url);
  let cancel = (local?.transport.request ?? ask)(
    { method, url: local?.url ?? url, headerList, bytes },
    receive,
    more,
  );
  return () => cancel();
}

/** @type {import('./local-servers.js').Transport['request']} Of a route, a file or the host's network. */
function ask({ method, url, headerList, bytes }, done, more) {
  const id = loop.request(method, url, headerList, bytes && new Uint8Array(bytes), done, more);
  return () => loop.cancelRequest(id);
}

module.exports = { send };
