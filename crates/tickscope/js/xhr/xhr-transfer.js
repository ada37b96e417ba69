// One `send()` of an XMLHttpRequest, and the events that follow: https://xhr.spec.whatwg.org/#the-send()-method

const loop = require('native:loop');
const { fetch: traits } = require('../hosts/profile.js');
const { listenersOf } = require('../web/event-target.js');
const { send } = require('../web/exchange.js');
const { fireProgress } = require('../web/xhr-events.js');
const { Throttle } = require('./xhr-progress.js');
const { Received } = require('./xhr-response.js');

const STATES = { UNSENT: 0, OPENED: 1, HEADERS_RECEIVED: 2, LOADING: 3, DONE: 4 };
const UPLOAD_EVENTS = ['progress', 'load', 'loadend'];

/** A listener may abort or reopen, so after each event the steps check that the transfer is still live. */
class Transfer {
  isLive = true;
  /** @type {InstanceType<typeof Received> | undefined} */
  received;
  #owner;
  #request;
  #uploading;
  #began = loop.now();
  #origin = loop.origin();
  /** The size that the last `progress` event gave. */
  #reported = 0;
  #throttle = new Throttle(() => this.#report());
  /** @type {Partial<Record<'timeout' | 'upload' | 'body', loop.TaskId>>} */
  #tasks = {};
  /** @type {(() => void) | undefined} */
  #cancel;

  /**
   * @param {{ target: object, upload: object, enter(state: number): void, mimeOverride(): string | undefined }} owner
   * @param {import('../web/exchange.js').Outgoing} request
   */
  constructor(owner, request) {
    this.#owner = owner;
    this.#request = request;
    this.#uploading = request.bytes !== null;
  }

  start() {
    const { target, upload } = this.#owner;
    fireProgress(target, 'loadstart');
    if (this.isLive && this.#uploading) fireProgress(upload, 'loadstart', 0, this.#request.bytes?.byteLength);
    if (!this.isLive) return;
    this.#cancel = send('XMLHttpRequest', this.#request, (reply) =>
      reply ? this.#receive(reply) : this.fail('error'),
    );
    const delay = traits.uploadNoticedAfter;
    if (delay && this.#uploading && UPLOAD_EVENTS.some((type) => listenersOf(upload, type).length))
      this.#tasks.upload = loop.queueTask({ source: 'network', label: 'XMLHttpRequest upload', delay }, () =>
        this.#finishUpload(),
      );
  }

  /** @param {number} timeout From the start; 0 for none. */
  limitTo(timeout) {
    this.#cancelTask('timeout');
    if (!timeout || !this.isLive) return;
    const delay = Math.max(0, timeout - Math.trunc(loop.now() - this.#began));
    this.#tasks.timeout = loop.queueTask({ source: 'timer', label: 'XMLHttpRequest timeout', delay }, () =>
      this.fail('timeout'),
    );
  }

  stop() {
    this.isLive = false;
    this.#cancel?.();
    this.#throttle.stop();
    for (const name of /** @type {const} */ (['timeout', 'upload', 'body'])) this.#cancelTask(name);
  }

  /**
   * https://xhr.spec.whatwg.org/#request-error-steps
   * @param {'abort' | 'error' | 'timeout'} type
   */
  fail(type) {
    const { target, upload, enter } = this.#owner;
    this.stop();
    this.received = undefined;
    enter(STATES.DONE);
    for (const each of this.#uploading ? [upload, target] : [target]) {
      fireProgress(each, type);
      fireProgress(each, 'loadend');
    }
  }

  /** @param {'timeout' | 'upload' | 'body'} name */
  #cancelTask(name) {
    const task = this.#tasks[name];
    if (task !== undefined) loop.cancelTask(task);
  }

  #finishUpload() {
    this.#cancelTask('upload');
    if (!this.#uploading) return;
    this.#uploading = false;
    for (const type of UPLOAD_EVENTS) fireProgress(this.#owner.upload, type, this.#request.bytes?.byteLength);
  }

  /** @param {import('../web/exchange.js').Reply} reply */
  #receive(reply) {
    this.#finishUpload();
    if (!this.isLive) return;
    const { download, body } = reply;
    this.received = new Received(reply, this.#owner.mimeOverride());
    if (download) {
      download.onChange = () =>
        download.state === 'broken'
          ? this.fail('error')
          : this.#add(download.take(), download.state === 'ended');
    } else {
      /** @type {loop.TaskOptions} */
      const options = {
        source: 'network',
        label: 'XMLHttpRequest body',
        origin: this.#origin,
        unnumbered: true,
      };
      this.#tasks.body = loop.queueTask(options, () => this.#add(new Uint8Array(body), true));
    }
    this.#owner.enter(STATES.HEADERS_RECEIVED);
  }

  /** @type {(piece: Uint8Array | undefined, isLast: boolean) => void} */
  #add(piece, isLast) {
    const { target, enter } = this.#owner;
    const received = /** @type {InstanceType<typeof Received>} */ (this.received);
    if (piece?.length) {
      const isFirst = received.size === 0;
      if (isFirst && traits.loadsBeforeFirstText) enter(STATES.LOADING);
      received.add(piece);
      if (isFirst && !traits.loadsBeforeFirstText) enter(STATES.LOADING);
      if (this.isLive) this.#throttle.advance();
    }
    if (!isLast || !this.isLive) return;
    const { size, total } = received;
    if (size > this.#reported || (!size && traits.progressWhenEmpty))
      fireProgress(target, 'progress', size, total);
    if (!this.isLive) return;
    this.stop();
    enter(STATES.DONE);
    fireProgress(target, 'load', size, total);
    fireProgress(target, 'loadend', size, total);
  }

  #report() {
    const { size, total } = /** @type {InstanceType<typeof Received>} */ (this.received);
    if (this.#reported) this.#owner.enter(STATES.LOADING);
    this.#reported = size;
    if (this.isLive) fireProgress(this.#owner.target, 'progress', size, total);
  }
}

module.exports = { STATES, Transfer };
