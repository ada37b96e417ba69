// The inside of a `[[server]]`'s agent: runs its program, and passes the page's requests on to its first port.

const loop = require('native:loop');
const { endAgent, runMain } = require('native:worker');
const { settings } = require('../node/handles.js');
const { whenListening } = require('../node-net/ports.js');
const { collect, post } = require('../web/back-ends.js');
const transport = require('./transport.js');

/** @typedef {import('../web/back-ends.js').Link} Link */

/** @type {Map<string, string>} What the server has asked the browser to keep, by name. */
const cookies = new Map();

/** @param {[string, string][]} headers */
function keepCookies(headers) {
  for (const [, line] of headers.filter(([name]) => name.toLowerCase() === 'set-cookie')) {
    const [pair] = line.split(';');
    const expiry = /;\s*expires=([^;]+)/i.exec(line)?.[1];
    const isStale =
      /;\s*max-age=(0|-)/i.test(line) || (expiry && Date.parse(expiry) <= loop.timeOrigin + loop.now());
    if (isStale) cookies.delete(pair.split('=')[0]);
    else cookies.set(pair.split('=')[0], pair);
  }
}

/** @returns {[string, string][]} */
const cookieField = () => (cookies.size > 0 ? [['cookie', [...cookies.values()].join('; ')]] : []);

/** @type {Record<string, (link: Link, target: object, ...details: any[]) => void>} By the kind of the page's message. */
const HANDLERS = {
  request(link, target, outgoing) {
    /** @type {Parameters<typeof transport.request>[1]} */
    const done = (reply, continues) => {
      keepCookies(reply?.headers ?? []);
      post(link, link.down, 'response to', reply && JSON.stringify(reply), continues);
    };
    /** @type {Parameters<typeof transport.request>[2]} */
    const more = (piece, isLast) => post(link, link.down, 'body of', piece, isLast);
    const headerList = [...cookieField(), ...outgoing.headerList];
    link.handle = { abandon: transport.request({ ...outgoing, headerList }, done, more, target) };
  },
  'opening of'(link, target, url, protocols) {
    const options = { ...target, headers: Object.fromEntries(cookieField()) };
    link.handle = transport.connect(
      url,
      protocols,
      (...event) => post(link, link.down, `${event[0]} event of`, ...event),
      options,
    );
  },
  'message on': (link, _, bytes, isText) => link.handle.send(bytes, isText),
  'closing of': (link, _, code, reason) => link.handle.close(code, reason),
  'abort of': (link) => link.handle.abandon(),
};

/** @type {number | undefined} */
let firstPort;

/** @param {Link} link */
function receive(link) {
  const messages = collect(link, link.up);
  const handle = () => {
    const target = { protocol: 'http:', hostname: '127.0.0.1', port: firstPort };
    for (const [kind, ...details] of messages) HANDLERS[kind](link, target, ...details);
  };
  if (firstPort === undefined) waiting.push(handle);
  else handle();
}

/** @type {(() => void)[]} The requests that came before the server listened. */
const waiting = [];

/** @param {string} file */
function main(file) {
  // The run ends with the page's work, whatever timers the server has left `unref`ed.
  settings.keepAlive = false;
  whenListening((port) => {
    firstPort ??= port;
    for (const handle of waiting.splice(0)) handle();
  });
  loop.setHooks({
    isWaiting() {
      if (firstPort === undefined) loop.fail(`the server ${file} has finished, and listens on no port`);
      return firstPort !== undefined;
    },
    ended(code) {
      if (firstPort !== undefined) loop.fail(`the server ${file} has exited with code ${code}`);
      endAgent();
    },
  });
  const failure = runMain({ file }, 'node');
  if (failure) throw failure;
}

module.exports = { main, receive };
