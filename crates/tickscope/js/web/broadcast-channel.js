const loop = require('native:loop');
const { hasWindow, messages } = require('../hosts/profile.js');
const { defineHandlers } = require('./event-handlers.js');
const { EventTarget } = require('./event-target.js');
const { checkArguments, defineInterface, domException } = require('./idl.js');
const { deliver, pack } = require('./message.js');

const origin = hasWindow ? require('./address.js').address.origin : '';
const delay = messages.broadcastTime;
const sharedLane = loop.newLane();

/** @type {Set<BroadcastChannel>} */
const open = new Set();

/** https://html.spec.whatwg.org/#broadcasting-to-other-browsing-contexts */
class BroadcastChannel extends EventTarget {
  #name;
  #lane = messages.broadcastsKeepOrder ? sharedLane : loop.newLane();

  /** @param {string} name */
  constructor(name) {
    checkArguments(arguments.length, 1, 'BroadcastChannel');
    super();
    this.#name = `${name}`;
    open.add(this);
  }

  get name() {
    return this.#name;
  }

  /** @param {unknown} data */
  postMessage(data) {
    checkArguments(arguments.length, 1, 'postMessage');
    if (!open.has(this)) throw domException('InvalidStateError', 'The channel is closed.');
    const sent = pack(data, []).data;
    for (const channel of open) {
      if (channel === this || channel.#name !== this.#name) continue;
      loop.queueTask({ source: 'message', label: 'broadcast message', lane: channel.#lane, delay }, () => {
        if (open.has(channel)) deliver(channel, { ...pack(sent, []), origin });
      });
    }
  }

  close() {
    open.delete(this);
  }
}
defineInterface(BroadcastChannel);
defineHandlers(BroadcastChannel.prototype, ['message', 'messageerror']);
if (messages.portsAreEmitters) {
  const { ref, unref } = /** @type {Record<string, unknown>} */ (require('./node-port.js'));
  Object.assign(BroadcastChannel.prototype, { ref, unref });
}

module.exports = { BroadcastChannel };
