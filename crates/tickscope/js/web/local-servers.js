// The way from `fetch` and `WebSocket` to the servers of the same run. On Node, `js/node-http/` supplies it.

const loop = require('native:loop');

/**
 * @typedef {import('./types.js').Reply} Reply
 * @typedef {(kind: 'open' | 'fail' | 'message' | 'close', data: string | ArrayBuffer, code: number) => void} SocketListener
 * On 'open', the data is the protocol.
 * @typedef {object} Channel
 * @property {(bytes: ArrayBuffer, isText: boolean) => void} send
 * @property {(code: number, reason: string) => void} close
 * @property {() => void} abandon
 *
 * @typedef {object} Transport
 * @property {(method: string, url: string) => boolean} isServed A socket's method is 'WebSocket'.
 * @property {(outgoing: { method: string, url: string, headerList: [string, string][], bytes: ArrayBuffer | null },
 *   done: (reply: Reply | null, continues: boolean) => void,
 *   more: (piece: ArrayBuffer | null, isLast: boolean) => void) => () => void} request
 * @property {(url: string, protocols: string[], listener: SocketListener) => Channel} connect
 */

/** @type {{ load?: () => Transport }} */
const localServers = {};

if (loop.hasBackEnds) localServers.load = () => require('./back-ends.js').transport;

/** Undefined unless a server of this run is there. @param {string} method @param {string} address It may be relative. */
function transportFor(method, address) {
  const transport = localServers.load?.();
  const url = transport && require('native:web').parseUrl(address, loop.pageUrl)?.href.split('#')[0];
  return url && transport.isServed(method, url) ? { transport, url } : undefined;
}

module.exports = { localServers, transportFor };
