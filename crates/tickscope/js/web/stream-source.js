// The state of a readable stream, and what its controller does to it: https://streams.spec.whatwg.org/#rs-model

const { streams } = require('../hosts/profile.js');
const { SizedQueue, Status, counting } = require('./stream-algorithms.js');

/**
 * @typedef {{ chunk(value: unknown): void, close(): void, error(reason: unknown): void }} ReadRequest
 * @typedef {{ start?: () => unknown, pull?: () => unknown, cancel?: (reason: unknown) => unknown }} Algorithms
 */

class Source {
  /** @type {'readable' | 'closed' | 'errored'} */
  state = 'readable';
  /** @type {unknown} */
  storedError;
  disturbed = false;
  closeRequested = false;
  /** @type {InstanceType<typeof Status> | undefined} The `closed` of the reader that holds the lock. */
  reader;
  /** @type {ReadRequest[]} */
  #requests = [];
  /** @type {Algorithms} */
  #algorithms = {};
  #queue = new SizedQueue();
  #strategy;
  #started = false;
  #pulling = false;
  #pullAgain = false;

  constructor(strategy = counting(1)) {
    this.#strategy = strategy;
  }

  /** @param {Algorithms} algorithms */
  start(algorithms) {
    this.#algorithms = { start: undefined, pull: undefined, cancel: undefined, ...algorithms };
    Promise.resolve(this.#algorithms.start?.()).then(
      () => {
        this.#started = true;
        this.#pullIfNeeded();
      },
      (error) => this.error(error),
    );
    return this;
  }

  get desiredSize() {
    if (this.state === 'readable') return this.#strategy.highWaterMark - this.#queue.total;
    return this.state === 'closed' ? 0 : null;
  }
  get isOpen() {
    return this.state === 'readable' && !this.closeRequested;
  }
  get hasChunk() {
    return !this.#queue.isEmpty;
  }
  get wantsMore() {
    return this.isOpen && this.#started && (this.#requests.length > 0 || Number(this.desiredSize) > 0);
  }

  /** Takes the lock, and gives the reader's `closed`. */
  lock() {
    if (this.reader) throw new TypeError('The stream is locked.');
    const closed = (this.reader = new Status());
    if (this.state === 'closed') closed.resolve();
    if (this.state === 'errored') closed.reject(this.storedError);
    return closed;
  }

  unlock() {
    const error = new TypeError('The reader has been released.');
    this.reader?.reject(error);
    this.reader = undefined;
    for (const request of this.#requests.splice(0)) request.error(error);
  }

  /** @param {unknown} chunk */
  enqueue(chunk) {
    if (!this.isOpen) return;
    if (this.#requests.length) {
      this.#requests.shift()?.chunk(chunk);
    } else {
      try {
        const size = this.#strategy.sizeOf(chunk);
        this.#queue.add(chunk, size);
      } catch (error) {
        this.error(error);
        throw error;
      }
    }
    this.#pullIfNeeded();
  }

  close() {
    if (!this.isOpen) return;
    this.closeRequested = true;
    if (this.#queue.isEmpty) this.#finish();
  }

  /** @param {unknown} reason */
  error(reason) {
    if (this.state !== 'readable') return;
    this.state = 'errored';
    this.storedError = reason;
    this.#queue = new SizedQueue();
    this.reader?.reject(reason);
    for (const request of this.#requests.splice(0)) request.error(reason);
  }

  /** @param {ReadRequest} request */
  read(request) {
    this.disturbed = true;
    if (this.state === 'closed') return request.close();
    if (this.state === 'errored') return request.error(this.storedError);
    if (this.#queue.isEmpty) {
      this.#requests.push(request);
      return this.#pullIfNeeded();
    }
    const chunk = this.#queue.take();
    if (this.closeRequested && this.#queue.isEmpty) this.#finish();
    else this.#pullIfNeeded();
    request.chunk(chunk);
  }

  /**
   * @param {unknown} reason
   * @returns {Promise<void>}
   */
  cancel(reason) {
    this.disturbed = true;
    if (this.state === 'closed') return Promise.resolve();
    if (this.state === 'errored') return Promise.reject(this.storedError);
    this.#queue = new SizedQueue();
    this.#finish();
    let canceled = Promise.resolve(this.#algorithms.cancel?.(reason)).then(() => {});
    for (let tick = 0; tick < streams.cancelTicks; tick++) canceled = canceled.then();
    return canceled;
  }

  #finish() {
    this.state = 'closed';
    this.reader?.resolve();
    for (const request of this.#requests.splice(0)) request.close();
  }

  /** https://streams.spec.whatwg.org/#readable-stream-default-controller-call-pull-if-needed */
  #pullIfNeeded() {
    if (!this.wantsMore) return;
    this.#pullAgain = this.#pulling;
    if (this.#pulling) return;
    this.#pulling = true;
    Promise.resolve(this.#algorithms.pull?.()).then(
      () => {
        this.#pulling = false;
        if (this.#pullAgain) this.#pullIfNeeded();
      },
      (error) => this.error(error),
    );
  }
}

module.exports = { Source };
