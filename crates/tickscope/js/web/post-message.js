const loop = require('native:loop');
const { parseUrl } = require('native:web');
const { address } = require('./address.js');
const { checkArguments, domException } = require('./idl.js');
const { deliver, pack, toTransferList } = require('./message.js');

/** @type {(() => void)[]} Firefox queues each message as the one before it starts. */
const backlog = [];

/**
 * https://html.spec.whatwg.org/#window-post-message-steps
 * @param {unknown} data
 * @param {any} [options] Or the target origin.
 * @param {unknown} [transfer]
 */
function postMessage(data, options = undefined, transfer = undefined) {
  checkArguments(arguments.length, 1, 'postMessage');
  const hasOptions = typeof options === 'object' || options === undefined;
  const reachesPage = matchesOrigin(hasOptions ? `${options?.targetOrigin ?? '/'}` : `${options}`);
  const message = pack(data, toTransferList(hasOptions ? options : transfer));
  if (!reachesPage) return;

  const origin = loop.origin();
  const queue = () =>
    loop.queueTask({ source: 'message', label: 'window message', origin }, () => {
      backlog.shift();
      backlog[0]?.();
      deliver(globalThis, { ...message, origin: address.origin, source: globalThis });
    });
  if (loop.host !== 'firefox' || backlog.push(queue) === 1) queue();
}

/** @param {string} target */
function matchesOrigin(target) {
  if (target === '*' || target === '/') return true;
  const url = parseUrl(target);
  if (!url)
    throw domException('SyntaxError', `Invalid target origin '${target}' in a call to 'postMessage'.`);
  return url.origin === address.origin;
}

module.exports = { postMessage };
