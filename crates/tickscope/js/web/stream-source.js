// The state of a readable stream, and what its controller does to it: https://streams.spec.whatwg.org/#rs-model

const { streams } = require('../hosts/profile.js');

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
  /** @type {import('./stream-algorithms.js').Status | undefined} The `closed` of the reader that holds the lock. */
  reader;
  /** @type {ReadRequest[]} */
  requests = [];
  /** @type {Algorithms} */
  #algorithms = {};
  /** @type {{ chunk: unknown, size: number }[]} */
  #queue = [];
  #room;
  #sizeOf;
  #started = false;
  #pulling = false;
  #pullAgain = false;

  /** @param {(chunk: unknown) => number} sizeOf */
  constructor(highWaterMark = 1, sizeOf = () => 1) {
    this.#room = highWaterMark;
    this.#sizeOf = sizeOf;
  }

  /** @param {Algorithms} algorithms */
  start(algorithms) {
    this.#algorithms = algorithms;
    Promise.resolve(algorithms.start?.()).then(
      () => {
        this.#started = true;
        this.#pullIfNeeded();
      },
      (error) => this.error(error),
    );
  }

  get desiredSize() {
    return { readable: this.#room, closed: 0, errored: null }[this.state];
  }

  get isOpen() {
    return this.state === 'readable' && !this.closeRequested;
  }

  get wantsMore() {
    return this.isOpen && this.#started && (this.requests.length > 0 || this.#room > 0);
  }

  /** @param {unknown} chunk */
  enqueue(chunk) {
    if (!this.isOpen) return;
    if (this.requests.length) {
      this.requests.shift()?.chunk(chunk);
    } else {
      try {
        const size = this.#sizeOf(chunk);
        this.#queue.push({ chunk, size });
        this.#room -= size;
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
    if (!this.#queue.length) this.#finish();
  }

  /** @param {unknown} reason */
  error(reason) {
    if (this.state !== 'readable') return;
    this.state = 'errored';
    this.storedError = reason;
    this.#queue = [];
    this.reader?.reject(reason);
    for (const request of this.requests.splice(0)) request.error(reason);
  }

  /** @param {ReadRequest} request */
  read(request) {
    this.disturbed = true;
    if (this.state === 'closed') return request.close();
    if (this.state === 'errored') return request.error(this.storedError);
    const next = this.#queue.shift();
    if (next) this.#room += next.size;
    else this.requests.push(request);
    if (this.closeRequested && !this.#queue.length) this.#finish();
    else this.#pullIfNeeded();
    if (next) request.chunk(next.chunk);
  }

  /** @param {unknown} reason */
  cancel(reason) {
    this.disturbed = true;
    if (this.state === 'closed') return Promise.resolve();
    if (this.state === 'errored') return Promise.reject(this.storedError);
    this.#queue = [];
    this.#finish();
    let canceled = Promise.resolve(this.#algorithms.cancel?.(reason)).then(() => {});
    for (let tick = 0; tick < streams.cancelTicks; tick++) canceled = canceled.then();
    return canceled;
  }

  #finish() {
    this.state = 'closed';
    this.reader?.resolve();
    for (const request of this.requests.splice(0)) request.close();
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
