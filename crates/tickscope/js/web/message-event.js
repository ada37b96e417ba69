const { Event, initialize } = require('./event.js');
const { checkArguments, defineInterface, toDictionary } = require('./idl.js');

/** @param {Record<string, any>} init */
function toMembers({ data = null, lastEventId = '', origin = '', ports = [], source = null }) {
  return {
    data,
    lastEventId: `${lastEventId}`,
    origin: `${origin}`,
    ports: Object.freeze([...ports]),
    source,
  };
}

/** https://html.spec.whatwg.org/#messageevent */
class MessageEvent extends Event {
  #members;

  /**
   * @param {string} type
   * @param {object} [init]
   */
  constructor(type, init = undefined) {
    checkArguments(arguments.length, 1, 'MessageEvent');
    super(type, init);
    this.#members = toMembers(toDictionary(init));
  }

  get data() {
    return this.#members.data;
  }
  get lastEventId() {
    return this.#members.lastEventId;
  }
  get origin() {
    return this.#members.origin;
  }
  get ports() {
    return this.#members.ports;
  }
  get source() {
    return this.#members.source;
  }

  /**
   * @param {string} type
   * @param {unknown[]} rest
   */
  initMessageEvent(type, ...[bubbles, cancelable, data, origin, lastEventId, source, ports]) {
    checkArguments(arguments.length, 1, 'initMessageEvent');
    if (initialize(this, type, bubbles, cancelable)) {
      this.#members = toMembers({ data, lastEventId, origin, ports, source });
    }
  }
}
defineInterface(MessageEvent);

module.exports = { MessageEvent };
