// https://html.spec.whatwg.org/#the-eventsource-interface

const loop = require('native:loop');
const { parseUrl } = require('native:web');
const { fetch: traits } = require('../hosts/profile.js');
const { address } = require('./address.js');
const { defineHandlers } = require('./event-handlers.js');
const { EventStreamParser } = require('./event-stream.js');
const { EventTarget, fire } = require('./event-target.js');
const { send } = require('./exchange.js');
const { checkArguments, defineInterface, domException, toDictionary } = require('./idl.js');
const { MessageEvent } = require('./message-event.js');
const { mimeTypeOf } = require('./mime.js');

const [CONNECTING, OPEN, CLOSED] = [0, 1, 2];

class EventSource extends EventTarget {
  #url;
  #withCredentials;
  #readyState = CONNECTING;
  #lastEventId = '';
  #retry = traits.eventSource.retry;
  #hasOpened = false;
  #lane = loop.newLane();
  #origin = loop.origin();
  /** Ends the request, or the wait for the next. */
  #cancel = () => {};

  /**
   * @param {unknown} url
   * @param {unknown} [init]
   */
  constructor(url, init = undefined) {
    checkArguments(arguments.length, 1, 'EventSource');
    super();
    const parts = parseUrl(`${url}`, address.href);
    if (!parts)
      throw domException('SyntaxError', `Cannot open an EventSource to '${url}'. The URL is invalid.`);
    this.#url = parts.href;
    this.#withCredentials = !!toDictionary(init).withCredentials;
    this.#connect();
  }

  get url() {
    return this.#url;
  }
  get withCredentials() {
    return this.#withCredentials;
  }
  get readyState() {
    return this.#readyState;
  }
  close() {
    this.#readyState = CLOSED;
    this.#cancel();
  }

  #connect() {
    /** @type {[string, string][]} */
    const headerList = [['accept', 'text/event-stream']];
    if (this.#lastEventId) headerList.push(['last-event-id', this.#lastEventId]);
    this.#cancel = send(
      'EventSource',
      { method: 'GET', url: this.#url, headerList, bytes: null },
      (reply) => {
        if (!reply && (this.#hasOpened || traits.eventSource.retriesFirstFailure)) this.#reconnect();
        else if (reply?.status === 200 && mimeTypeOf(reply.headers)?.essence === 'text/event-stream')
          this.#read(reply);
        else this.#fail();
      },
    );
  }

  /** @param {import('./exchange.js').Reply} reply */
  #read({ url, body, download }) {
    const parser = new EventStreamParser(this.#lastEventId);
    const origin = parseUrl(url)?.origin;
    /** @type {(bytes: Uint8Array | undefined, isLast: boolean) => void} */
    const feed = (bytes, isLast) => {
      for (const { type, ...init } of bytes ? parser.feed(bytes) : [])
        this.#queue(`${type} event`, () => fire(this, new MessageEvent(type, { ...init, origin })));
      this.#lastEventId = parser.lastEventId;
      this.#retry = parser.retry ?? this.#retry;
      if (isLast) this.#reconnect();
    };
    this.#hasOpened = true;
    this.#announce('opening', OPEN, 'open');
    if (download) download.onChange = () => feed(download.take(), download.state !== 'coming');
    else feed(new Uint8Array(body), true);
  }

  /** https://html.spec.whatwg.org/#reestablish-the-connection */
  #reconnect() {
    this.#queue('loss', () => {
      const timer = loop.queueTask({ ...this.#task('reconnection'), delay: this.#retry }, () =>
        this.#connect(),
      );
      this.#cancel = () => loop.cancelTask(timer);
      this.#readyState = CONNECTING;
      fire(this, 'error');
    });
  }

  #fail() {
    this.#cancel();
    this.#announce('failure', CLOSED, 'error');
  }

  /** @type {(what: string, readyState: number, type: string) => void} */
  #announce(what, readyState, type) {
    this.#queue(what, () => {
      this.#readyState = readyState;
      fire(this, type);
    });
  }

  /** @type {(what: string, steps: () => void) => void} */
  #queue(what, steps) {
    loop.queueTask(this.#task(what), () => this.#readyState === CLOSED || steps());
  }

  /** @type {(what: string) => loop.TaskOptions} */
  #task(what) {
    const label = `${what} of event source ${this.#url.replace(`${address.origin}/`, '/')}`;
    return { source: 'remote-event', label, lane: this.#lane, origin: this.#origin };
  }
}
defineInterface(EventSource, { CONNECTING, OPEN, CLOSED });
defineHandlers(EventSource.prototype, ['open', 'message', 'error']);

module.exports = { EventSource };
