const loop = require('native:loop');
const { messages: traits } = require('../hosts/profile.js');
const { defineHandlers, getHandler, setHandler } = require('./event-handlers.js');
const { EventTarget, LISTENERS_CHANGED, fire } = require('./event-target.js');
const { INTERNAL, checkArguments, checkInternal, defineInterface, domException } = require('./idl.js');
const { deliver, pack, toTransferList } = require('./message.js');

/** One end of a channel. It outlives its `MessagePort` when that is transferred. */
class End {
  /** @type {MessagePort | undefined} */
  port;
  /** @type {End | undefined} */
  other;
  /** @type {{ message: import('./message.js').Message, origin: loop.Origin }[]} */
  inbox = [];
  started = false;
  receiving = false;
  /** Tasks queued or running. */
  tasks = 0;
  lane = loop.newLane();

  /** A browser's port that is busy with one message looks for more only when it is done. */
  wake() {
    this.queueTasks(traits.queuedAtFirst);
  }

  /** @param {number} most */
  queueTasks(most) {
    while (this.started && this.tasks < Math.min(most, this.inbox.length)) {
      const { origin } = this.inbox[this.tasks++];
      loop.queueTask({ source: 'message', label: 'port message', lane: this.lane, origin }, () =>
        this.receive(),
      );
    }
  }

  receive() {
    if (this.started && this.port && this.inbox.length) {
      this.receiving = true;
      deliver(this.port, this.inbox[0].message);
      this.receiving = false;
      this.inbox.shift();
    }
    this.tasks--;
    this.queueTasks(traits.queuedAfterOne);
  }

  close() {
    const { other } = this;
    const drains =
      traits.drainsOnClose === 'while-receiving' ? this.receiving : traits.drainsOnClose === 'always';
    if (!drains) this.inbox = [];
    this.other = undefined;
    if (other) other.other = undefined;
    if (other && traits.portsAreEmitters) {
      for (const { port } of [this, other]) {
        loop.queueTask({ source: 'close', label: 'port close' }, () => fire(port, 'close'));
      }
    }
  }
}

/**
 * Prepares to transfer a port: gives its successor, and the step that hands its end over. Undefined for anything
 * but an open port.
 * @type {(value: object) => { port: MessagePort, move(): void } | undefined}
 */
let shipPort;

/** https://html.spec.whatwg.org/#message-ports */
class MessagePort extends EventTarget {
  /** @type {End | undefined} Absent once closed or transferred. */
  #end;

  static {
    shipPort = (old) => {
      if (!(#end in old) || !old.#end) return undefined;
      const end = old.#end;
      const port = new MessagePort(INTERNAL, new End());
      const move = () => {
        old.#end = undefined;
        port.#end = Object.assign(end, { port, started: false });
      };
      return { port, move };
    };
  }

  /**
   * @param {unknown} key
   * @param {End} end
   */
  constructor(key, end) {
    checkInternal(key);
    super();
    this.#end = end;
    end.port = this;
  }

  /**
   * @param {unknown} data
   * @param {unknown} [options]
   */
  postMessage(data, options = undefined) {
    checkArguments(arguments.length, 1, 'postMessage');
    const transfer = toTransferList(options);
    if (transfer.includes(this)) throw domException('DataCloneError', "A port can't be sent through itself.");
    const message = pack(data, transfer);
    const receiver = this.#end?.other;
    receiver?.inbox.push({ message, origin: loop.origin() });
    receiver?.wake();
  }

  start() {
    if (!this.#end) return;
    this.#end.started = true;
    this.#end.wake();
  }

  close() {
    this.#end?.close();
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
    if (traits.portsAreEmitters && type === 'message' && count) this.start();
  }
}
defineInterface(MessagePort);
defineHandlers(MessagePort.prototype, ['messageerror']);
if (traits.portsAreEmitters) Object.assign(MessagePort.prototype, require('./node-port.js'));

class MessageChannel {
  #ports;

  constructor() {
    const [one, two] = [new End(), new End()];
    one.other = two;
    two.other = one;
    this.#ports = [new MessagePort(INTERNAL, one), new MessagePort(INTERNAL, two)];
  }

  get port1() {
    return this.#ports[0];
  }
  get port2() {
    return this.#ports[1];
  }
}
defineInterface(MessageChannel);

module.exports = { MessageChannel, MessagePort, shipPort };
