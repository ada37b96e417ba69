// Who listens where, in the whole run. No real socket is ever opened.

const loop = require('native:loop');
const { addressOf, isAny, isIPv4, isLocal } = require('./addresses.js');
const connection = require('./connection.js');

const FIRST_EPHEMERAL_PORT = 40000;
const EPHEMERAL_PORTS = 20000;
/** How many connections a run may have open at once. */
const MOST_CONNECTIONS = 4096;

/**
 * @typedef {import('./addresses.js').Address} Address
 * @typedef {{ end: connection.End, local?: Address, remote?: Address }} Link A Unix socket's has no addresses.
 * @typedef {object} Listener
 * @property {number | string} port Or the path of a Unix socket.
 * @property {string} address
 * @property {boolean} [isOnlyV6]
 * @property {number} agent
 * @property {(link: Link) => void} accept Steps for a task of that agent's.
 */

const machine = loop.shared('ports', {
  listeners: /** @type {Listener[]} */ ([]),
  portsUsed: 0,
  openEnds: 0,
});

/** @type {((port: number) => void) | undefined} */
let onListening;

function freePort() {
  for (;;) {
    const port = FIRST_EPHEMERAL_PORT + (machine.portsUsed++ % EPHEMERAL_PORTS);
    if (!machine.listeners.some((other) => other.port === port)) return port;
  }
}

/** @type {(listening: string, address: string) => boolean} */
const covers = (listening, address) =>
  listening === address || listening === '::' || (listening === '0.0.0.0' && isIPv4(address));

/** @type {(listener: Listener) => string | undefined} Gives the code of a failure. Port 0 becomes a free one. */
function listen(listener) {
  const { address, port } = listener;
  if (typeof port === 'number' && !isLocal(address)) return 'EADDRNOTAVAIL';
  const clashes = (/** @type {Listener} */ other) =>
    other.port === port && (covers(other.address, address) || covers(address, other.address));
  if (machine.listeners.some(clashes)) return 'EADDRINUSE';
  if (machine.listeners.length >= MOST_CONNECTIONS) return 'EMFILE';
  listener.port ||= freePort();
  machine.listeners.push(listener);
  if (typeof listener.port === 'number') onListening?.(listener.port);
  return undefined;
}

/** @param {Listener} listener */
function stopListening(listener) {
  machine.listeners = machine.listeners.filter((other) => other !== listener);
}

/** @type {(port: number | string, address?: string, local?: Partial<Address>) => Link | string} The client's link, or the code of a failure. */
function connect(port, address = '', local = {}) {
  if (isAny(address)) address = address === '::' ? '::1' : '127.0.0.1';
  const listener = machine.listeners.find(
    (it) => it.port === port && covers(it.address, address) && !(it.isOnlyV6 && isIPv4(address)),
  );
  if (!listener) return typeof port === 'string' ? 'ENOENT' : 'ECONNREFUSED';
  if (machine.openEnds >= 2 * MOST_CONNECTIONS) {
    loop.notice(`a run may have ${MOST_CONNECTIONS} connections open at once; further ones fail with EMFILE`);
    return 'EMFILE';
  }
  machine.openEnds += 2;
  const name = typeof port === 'string' ? port : `port ${port}`;
  const [client, server] = connection.createPair(name);
  /** @type {Link[]} */
  const [ours, theirs] = [{ end: client }, { end: server }];
  if (typeof port === 'number') {
    const [own, from] = [local.address || address, local.port || freePort()];
    const seen = (/** @type {string} */ it) =>
      listener.address === '::' && isIPv4(it) ? `::ffff:${it}` : it;
    Object.assign(ours, { local: addressOf(own, from), remote: addressOf(address, port) });
    Object.assign(theirs, { local: addressOf(seen(address), port), remote: addressOf(seen(own), from) });
  }
  connection.travel(listener.agent, `connection to ${name}`, listener.accept.bind(undefined, theirs));
  return ours;
}

/** @type {(link: Link, resets?: boolean) => void} */
function close({ end }, resets) {
  machine.openEnds--;
  connection.close(end, resets);
}

/** @type {(test: (listener: Listener) => boolean) => Listener | undefined} */
const findListener = (test) => machine.listeners.find(test);

/** @param {(port: number) => void} observer Hears of each port that this agent begins to listen on. */
const whenListening = (observer) => void (onListening = observer);

module.exports = { close, connect, findListener, listen, stopListening, whenListening };
