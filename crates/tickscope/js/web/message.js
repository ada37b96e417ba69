// What the three kinds of `postMessage` share.

const { fire, listenersOf } = require('./event-target.js');

/** @typedef {{ data: unknown, ports?: object[] }} Message */

/**
 * Copies a message as it is now.
 * @param {unknown} data
 * @param {object[]} transfer
 * @returns {Message}
 */
function pack(data, transfer) {
  const isPlain = Object(data) !== data && typeof data !== 'symbol';
  if (isPlain && !transfer.length) return { data };
  return require('./structured-clone.js').cloneWithTransfer(data, transfer);
}

/**
 * @param {any} options A list, or `{ transfer }`.
 * @returns {object[]}
 */
function toTransferList(options) {
  const { transfer = [] } = options?.[Symbol.iterator] ? { transfer: options } : (options ?? {});
  return [...transfer];
}

/**
 * @param {object} target
 * @param {Message & { origin?: string, source?: object }} message
 */
function deliver(target, message) {
  if (!listenersOf(target, 'message').length) return;
  const { MessageEvent } = require('./message-event.js');
  fire(target, new MessageEvent('message', message));
}

module.exports = { pack, toTransferList, deliver };
