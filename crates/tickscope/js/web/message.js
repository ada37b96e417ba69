// https://html.spec.whatwg.org/#structuredserializewithtransfer, and its way back.

/**
 * @typedef {import('./port-ends.js').End} End
 * @typedef {import('./serialize.js').Node} Node
 * @typedef {{ root: unknown, ports?: Node[] }} Message
 * @typedef {(value: object) => { end: End, detach(): void } | undefined} Ship Undefined for anything but an open port.
 */

/** @type {(data: unknown, transfer: any[], ship: Ship) => Message} Copies a message as it is now. */
function packWith(data, transfer, ship) {
  if (Object(data) !== data && typeof data !== 'symbol' && !transfer.length) return { root: data };
  const { cloneError, describe, serialize } = require('./serialize.js');
  /** @type {Map<unknown, Node>} */
  const memory = new Map();
  /** @type {(() => unknown)[]} Nothing is detached unless the whole value can be cloned. */
  const detachments = [];
  const ports = [];
  for (const item of transfer) {
    if (memory.has(item)) throw cloneError('The transfer list has a duplicate.');
    if (item instanceof ArrayBuffer) {
      serialize(item, memory);
      detachments.push(() => item.transfer(0));
      continue;
    }
    const shipment = ship(item);
    if (!shipment) throw cloneError(`${describe(item)} could not be transferred.`);
    const node = { type: 'MessagePort', end: shipment.end };
    memory.set(item, node);
    ports.push(node);
    detachments.push(shipment.detach);
  }
  const { root } = serialize(data, memory);
  for (const detach of detachments) detach();
  return { root, ports };
}

/** @type {(message: Message, adopt: (end: End) => object) => { data: any, ports?: object[] }} */
function unpackWith(message, adopt) {
  if (!message.ports) return { data: message.root };
  const ports = new Map(Array.from(message.ports, (node) => [node, adopt(node.end)]));
  return { ports: [...ports.values()], data: require('./deserialize.js').deserialize(message, ports) };
}

/**
 * @param {any} options A list, or `{ transfer }`.
 * @returns {object[]}
 */
function toTransferList(options) {
  const { transfer = [] } = options?.[Symbol.iterator] ? { transfer: options } : (options ?? {});
  const list = [...transfer];
  if (list.some((item) => Object(item) !== item)) throw new TypeError('Only objects can be transferred.');
  return list;
}

module.exports = { packWith, unpackWith, toTransferList };
