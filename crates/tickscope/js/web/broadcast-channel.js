const loop = require('native:loop');
const { hasWindow, messages } = require('../hosts/profile.js');
const { defineHandlers } = require('./event-handlers.js');
const { EventTarget } = require('./event-target.js');
const { checkArguments, defineInterface, domException } = require('./idl.js');
const { deliver, pack } = require('./message-channel.js');

const origin = hasWindow ? require('./address.js').address.origin : '';
/** A browser's message goes through another process. Node's doesn't. */
const time = /** @type {const} */ ({
  delay: messages.broadcastTime,
  maxDelay: messages.broadcastTime ? 20 : undefined,
  wait: 'browser',
});
const sharedLane = loop.newLane();

/**
 * The open channels of every agent. `receive` is for a task of the channel's own.
 * @type {Set<{ name: string, agent: number, lane: number, receive(message: import('./message.js').Message): void }>}
 */
const open = loop.shared('broadcast channels', new Set());

/** https://html.spec.whatwg.org/#broadcasting-to-other-browsing-contexts */
class BroadcastChannel extends EventTarget {
  #channel;

  /** @param {string} name */
  constructor(name) {
    checkArguments(arguments.length, 1, 'BroadcastChannel');
    super();
    this.#channel = {
      name: `${name}`,
      agent: loop.agent,
      lane: messages.broadcastsKeepOrder ? sharedLane : loop.newLane(),
      receive: (/** @type {import('./message.js').Message} */ message) => {
        if (open.has(this.#channel)) deliver(this, message, { origin });
      },
    };
    open.add(this.#channel);
  }

  get name() {
    return this.#channel.name;
  }

  /** @param {unknown} data */
  postMessage(data) {
    checkArguments(arguments.length, 1, 'postMessage');
    if (!open.has(this.#channel)) throw domException('InvalidStateError', 'The channel is closed.');
    const message = pack(data);
    for (const channel of open) {
      if (channel === this.#channel || channel.name !== this.name) continue;
      const { agent, lane, receive } = channel;
      loop.queueTask(
        { source: 'message', label: 'broadcast message', agent, lane, ...time },
        receive.bind(undefined, message),
      );
    }
  }

  close() {
    open.delete(this.#channel);
  }
}
defineInterface(BroadcastChannel);
defineHandlers(BroadcastChannel.prototype, ['message', 'messageerror']);
if (messages.portsAreEmitters) {
  const { ref, unref } = /** @type {Record<string, unknown>} */ (require('./node-port.js'));
  Object.assign(BroadcastChannel.prototype, { ref, unref });
}

const hasOpenChannels = () => Array.from(open).some(({ agent }) => agent === loop.agent);

module.exports = { BroadcastChannel, hasOpenChannels };
