const loop = require('native:loop');
const { parseUrl } = require('native:web');
const { messages } = require('../hosts/profile.js');
const { address } = require('./address.js');
const { checkArguments, domException } = require('./idl.js');
const { deliver, pack } = require('./message-channel.js');
const { toTransferList } = require('./message.js');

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
      deliver(globalThis, message, { origin: address.origin, source: globalThis });
    });
  if (messages.heldUntilLoad && loop.readyState() !== 'complete')
    require('./window-events.js').afterLoad.push(queue);
  else queue();
}

/** @param {string} target */
function matchesOrigin(target) {
  if (target === '*' || target === '/') return true;
  const url = parseUrl(target);
  if (!url)
    throw domException('SyntaxError', `Invalid target origin '${target}' in a call to 'postMessage'.`);
  return url.origin === address.origin;
}

/** @global postMessage */
module.exports = { postMessage };
