// The page's end of its exchanges with a `[[server]]`. Messages keep their order, and take the server's latency each way.

const loop = require('native:loop');
const { parseUrl } = require('native:web');

/**
 * @typedef {import('./local-servers.js').Transport} Transport
 * @typedef {[kind: string, ...details: any[]]} Message
 * @typedef {{ messages: { sentAt: number, message: Message }[], isUnderWay: boolean }} Lane
 *
 * @typedef {object} Link One exchange. It is inert data, but for `arrive`, which is steps for a task of the page's.
 * @property {string} name Such as `GET /api/user`.
 * @property {loop.BackEnd} server
 * @property {object} [exchange] Unless it is a socket's.
 * @property {number} page The agent.
 * @property {loop.Origin} origin
 * @property {Lane} up
 * @property {Lane} down
 * @property {() => void} arrive
 * @property {any} [handle] The server's.
 */

/** What is sent within this many milliseconds travels together. */
const BURST = 1;

/** @type {(link: Link, lane: Lane) => void} */
function depart(link, lane) {
  lane.isUnderWay = lane.messages.length > 0;
  if (!lane.isUnderWay) return;
  const { name, server, page: agent, origin } = link;
  const { index, ...trip } = server;
  const [kind] = lane.messages[0].message;
  if (lane === link.up) return loop.sendToBackEnd(index, `${kind} ${name} reaches the server`, link);
  loop.queueTask(
    { source: 'network', label: `${kind} ${name}`, agent, origin, wait: 'stated', ...trip },
    link.arrive,
  );
}

/** @type {(link: Link, lane: Lane, ...message: Message) => void} */
function post(link, lane, ...message) {
  lane.messages.push({ sentAt: loop.now(), message });
  if (!lane.isUnderWay) depart(link, lane);
}

/** @type {(link: Link, lane: Lane) => Message[]} What has arrived. The rest sets out. */
function collect(link, lane) {
  const [{ sentAt: since, message: first }] = lane.messages;
  const part = ['request', 'response to'].indexOf(first[0]);
  if (link.exchange && part >= 0) loop.reportTrip(link.exchange, link.server.index, part, loop.now() - since);
  const later = lane.messages.findIndex(({ sentAt }) => sentAt > since + BURST);
  const arrived = lane.messages.splice(0, later < 0 ? Infinity : later);
  depart(link, lane);
  return arrived.map(({ message }) => message);
}

/** @type {(method: string, url: string, onMessage: (...message: Message) => void) => (...message: Message) => void} */
function open(method, url, onMessage) {
  const { pathname, search } = /** @type {import('native:web').UrlParts} */ (parseUrl(url));
  /** @type {Link} */
  const link = {
    name: `${method === 'WebSocket' ? 'socket' : method} ${pathname}${search}`,
    server: /** @type {loop.BackEnd} */ (loop.backEndFor(method, url)),
    exchange: method === 'WebSocket' ? undefined : loop.beginExchange(method, url),
    page: loop.agent,
    origin: loop.origin(),
    up: { messages: [], isUnderWay: false },
    down: { messages: [], isUnderWay: false },
    arrive() {
      for (const message of collect(link, link.down)) loop.call(onMessage, undefined, message);
    },
  };
  return (...message) => post(link, link.up, ...message);
}

/** @type {(data: any) => any} A buffer of the server's is made again, as one of this realm's. */
const own = (data) => (typeof data === 'object' && data ? new Uint8Array(data).slice().buffer : data);

/** @type {Transport} */
const transport = {
  isServed: (method, url) => loop.backEndFor(method, url) !== undefined,
  request({ method, url, headerList, bytes }, done, more) {
    let isOver = false;
    const send = open(method, url, (kind, data, flag) => {
      if (isOver) return;
      isOver = !data || (kind === 'body of' && flag);
      if (kind === 'body of') more(own(data), flag);
      else done(data && { ...JSON.parse(data), url, body: new ArrayBuffer(0) }, flag);
    });
    send('request', { method, url, headerList: headerList.map((field) => [...field]), bytes });
    return () => {
      if (!isOver) send('abort of');
      isOver = true;
    };
  },
  connect(url, protocols, listener) {
    const send = open('WebSocket', url, (_, kind, data, code) => listener(kind, own(data), code));
    send('opening of', url, protocols);
    return {
      send: (...args) => send('message on', ...args),
      close: (...args) => send('closing of', ...args),
      abandon() {
        listener = () => {};
        send('abort of');
      },
    };
  },
};

module.exports = { collect, post, transport };
