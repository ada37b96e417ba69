// https://html.spec.whatwg.org/#event-stream-interpretation

const { createDecoder, decode } = require('native:web');

/** @typedef {{ type: string, data: string, lastEventId: string }} Dispatch */

/** Reads one response, however its bytes are cut. */
class EventStreamParser {
  /** @type {number | undefined} The last `retry`, in milliseconds. */
  retry;
  #decoder = createDecoder('utf-8', false);
  #unendedLine = '';
  /** A line feed that follows is the rest of the same line break. */
  #endedInReturn = false;
  #type = '';
  /** @type {string[]} */
  #data = [];
  #id;

  /** @param {string} lastEventId */
  constructor(lastEventId) {
    this.lastEventId = this.#id = lastEventId;
  }

  /**
   * @param {Uint8Array} bytes
   * @returns {Dispatch[]} The events that they complete.
   */
  feed(bytes) {
    const text = decode(this.#decoder, bytes, false, false);
    if (!text) return [];
    const lines = text.slice(this.#endedInReturn && text[0] === '\n' ? 1 : 0).split(/\r\n?|\n/);
    this.#endedInReturn = text.endsWith('\r');
    lines[0] = this.#unendedLine + lines[0];
    this.#unendedLine = lines.pop() ?? '';
    return lines.flatMap((line) => (line ? this.#readField(line) : this.#endEvent()));
  }

  /** @type {(line: string) => []} */
  #readField(line) {
    const colon = line.indexOf(':');
    const name = colon < 0 ? line : line.slice(0, colon);
    const value = colon < 0 ? '' : line.slice(colon + (line[colon + 1] === ' ' ? 2 : 1));
    if (name === 'event') this.#type = value;
    else if (name === 'data') this.#data.push(value);
    else if (name === 'id' && !value.includes('\0')) this.#id = value;
    else if (name === 'retry' && /^\d+$/.test(value)) this.retry = Number(value);
    return [];
  }

  /** @returns {Dispatch[]} */
  #endEvent() {
    const [type, data] = [this.#type || 'message', this.#data.splice(0)];
    this.#type = '';
    this.lastEventId = this.#id;
    return data.length ? [{ type, data: data.join('\n'), lastEventId: this.#id }] : [];
  }
}

module.exports = { EventStreamParser };
