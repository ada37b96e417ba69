// How `fetch` and `WebSocket` reach a server of the same run, as a client of `node:http` would.

const { createCodec, transform } = require('native:web');
const { URL } = require('../web/url.js');
const { findListener } = require('../node-net/ports.js');
const { Agent } = require('./agent.js');
const { ClientRequest } = require('./client-request.js');
const { pairsOf } = require('./fields.js');

/** @typedef {import('../web/types.js').Reply} Reply */

/** How long `fetch` keeps a connection that it isn't using. */
const IDLE_MS = 4000;

const agent = Object.assign(Agent({ keepAlive: true }), {
  keepSocketAlive: (/** @type {any} */ socket) => socket.unref().setTimeout(IDLE_MS),
  /** @type {(socket: any, request: unknown) => void} */
  reuseSocket: (socket, request) =>
    /** @type {any} */ (Agent.prototype).reuseSocket(socket.setTimeout(0), request),
});
const DEFAULT_FIELDS = {
  connection: 'keep-alive',
  accept: '*/*',
  'accept-language': '*',
  'sec-fetch-mode': 'cors',
  'user-agent': 'node',
  'accept-encoding': 'gzip, deflate',
};
/** @type {Record<string, import('native:web').CompressionFormat | undefined>} */
const FORMATS = { gzip: 'gzip', 'x-gzip': 'gzip', deflate: 'deflate', br: 'brotli' };

/** @type {(method: string, url: string) => boolean} */
function isServed(_, url) {
  const { protocol, hostname, port } = /** @type {any} */ (new URL(url));
  const isLocal =
    /^(http|ws):$/.test(protocol) && /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(hostname);
  return isLocal && findListener((listener) => listener.port === Number(port || 80)) !== undefined;
}

/** @type {(url: string, options: object) => any} */
const open = (url, options) => Reflect.construct(ClientRequest, [url.replace(/^ws/, 'http'), options]);

/** @type {(coding: string | undefined) => (bytes: Uint8Array) => ArrayBuffer} */
function decoderFor(coding = '') {
  const format = FORMATS[coding.trim().toLowerCase()];
  const codec = format && createCodec(format, false);
  return (bytes) => (codec ? transform(codec, bytes, 'sync') : new Uint8Array(bytes).buffer);
}

/**
 * As `request` of `native:loop`, but the reply always `continues`.
 * @param {{ method: string, url: string, headerList: [string, string][], bytes: ArrayBuffer | null }} outgoing
 * @param {(reply: Reply | null, continues: boolean) => void} done
 * @param {(piece: ArrayBuffer | null, isLast: boolean) => void} more
 * @param {object} [options] Others for the request.
 * @returns {() => void} Cancels it.
 */
function request({ method, url, headerList, bytes }, done, more, options) {
  const { host } = /** @type {any} */ (new URL(url));
  const given = Object.fromEntries(headerList.map(([name, value]) => [name.toLowerCase(), value]));
  const length =
    bytes || method === 'POST' || method === 'PUT' ? { 'content-length': bytes?.byteLength ?? 0 } : {};
  const sent = open(url, {
    method,
    agent,
    headers: { host, ...DEFAULT_FIELDS, ...given, ...length },
    ...options,
  });
  /** @type {(() => void) | undefined} */
  let fail = () => done(null, false);
  const failOnce = () => {
    const report = fail;
    fail = undefined;
    report?.();
  };
  sent.on('error', failOnce).on('response', (/** @type {any} */ response) => {
    const { statusCode: status, statusMessage: statusText, rawHeaders } = response;
    const decode = decoderFor(response.headers['content-encoding']);
    fail = () => more(null, true);
    response.on('error', failOnce).on('end', () => fail && more(new ArrayBuffer(0), true));
    response.on('data', (/** @type {Uint8Array} */ chunk) => {
      try {
        if (fail) more(decode(chunk), false);
      } catch (error) {
        response.destroy(error);
      }
    });
    done({ url, status, statusText, headers: pairsOf(rawHeaders), body: new ArrayBuffer(0) }, true);
  });
  sent.end(bytes && new Uint8Array(bytes));
  return () => {
    fail = undefined;
    // A connection whose reply is whole can serve another request.
    require('../node/async-context.js').nextTick(() => sent.res?.complete || sent.destroy());
  };
}

/** @type {(url: string, protocols: string[], listener: import('../web/local-servers.js').SocketListener, options?: any) => import('../web/local-servers.js').Channel} */
const connect = (url, protocols, listener, options) =>
  require('./web-socket.js').connect(
    (headers) => open(url, { agent: false, ...options, headers: { ...options?.headers, ...headers } }),
    protocols,
    listener,
  );

module.exports = { connect, isServed, request };
