const { messages: traits } = require('../hosts/profile.js');
const { defineHandlers, getHandler, setHandler } = require('./event-handlers.js');
const { EventTarget, LISTENERS_CHANGED, fire, listenersOf } = require('./event-target.js');
const { INTERNAL, checkArguments, checkInternal, defineInterface, domException } = require('./idl.js');
const { packWith, toTransferList, unpackWith } = require('./message.js');
const ends = require('./port-ends.js');

/**
 * @typedef {import('./port-ends.js').End} End
 * @typedef {import('./message.js').Message} Message
 */

/** @type {import('./message.js').Ship} */
let ship;
/** @type {Set<MessagePort>} On Node, these keep a worker alive while they are open. */
const listening = new Set();

/** https://html.spec.whatwg.org/#message-ports */
class MessagePort extends EventTarget {
  /** @type {End | undefined} Absent once closed or transferred. */
  #end;

  static {
    ship = (port) => {
      if (!(#end in port) || !port.#end) return undefined;
      const end = port.#end;
      const detach = () => {
        ends.detach(end);
        port.#end = undefined;
      };
      return { end, detach };
    };
  }

  /**
   * @param {unknown} key
   * @param {End} end
   */
  constructor(key, end, label = 'port message') {
    checkInternal(key);
    super();
    this.#end = end;
    const closed = traits.portsAreEmitters ? () => fire(this, 'close') : undefined;
    ends.attach(end, label, (message) => deliver(this, message), closed);
  }

  /**
   * @param {unknown} data
   * @param {unknown} [options]
   */
  postMessage(data, options = undefined) {
    checkArguments(arguments.length, 1, 'postMessage');
    const transfer = toTransferList(options);
    if (transfer.includes(this)) throw domException('DataCloneError', "A port can't be sent through itself.");
    ends.send(this.#end, pack(data, transfer));
  }

  start() {
    if (this.#end) ends.start(this.#end);
  }

  close() {
    if (this.#end) ends.close(this.#end);
    this.#end = undefined;
  }

  get onmessage() {
    return getHandler(this, 'message');
  }
  set onmessage(callback) {
    setHandler(this, 'message', callback);
    if (callback || !traits.portsAreEmitters) this.start();
  }

  /**
   * @param {string} type
   * @param {number} count
   */
  [LISTENERS_CHANGED](type, count) {
    if (!traits.portsAreEmitters || type !== 'message') return;
    if (!count) return void listening.delete(this);
    listening.add(this);
    this.start();
  }
}
defineInterface(MessagePort);
defineHandlers(MessagePort.prototype, ['messageerror']);
if (traits.portsAreEmitters) Object.assign(MessagePort.prototype, require('./node-port.js'));

class MessageChannel {
  #ports = ends.entangle().map((end) => adopt(end));

  get port1() {
    return this.#ports[0];
  }
  get port2() {
    return this.#ports[1];
  }
}
defineInterface(MessageChannel);

/** @type {(end: End, label?: string) => MessagePort} */
const adopt = (end, label) => new MessagePort(INTERNAL, end, label);
/** @type {(data: unknown, transfer?: object[]) => Message} */
const pack = (data, transfer = []) => packWith(data, transfer, ship);
/** @param {Message} message */
const unpack = (message) => unpackWith(message, adopt);
/** @param {object} port */
const endOf = (port) => ship(port)?.end;
const hasListeningPorts = () => Array.from(listening).some((port) => endOf(port)?.other);

/** @type {(target: object, message: Message, sender?: { origin?: string, source?: object }) => void} */
function deliver(target, message, sender) {
  if (!listenersOf(target, 'message').length) return;
  const { MessageEvent } = require('./message-event.js');
  fire(target, new MessageEvent('message', { ...unpack(message), ...sender }));
}

module.exports = { MessageChannel, MessagePort, adopt, deliver, endOf, hasListeningPorts, pack, unpack };
