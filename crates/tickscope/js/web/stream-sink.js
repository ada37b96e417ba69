// The state of a writable stream, and what its controller does to it: https://streams.spec.whatwg.org/#ws-model

const { SizedQueue, Status } = require('./stream-algorithms.js');

/**
 * @typedef {Record<'start' | 'write' | 'close' | 'abort', (argument?: any) => Promise<unknown>>} Algorithms
 * @typedef {PromiseWithResolvers<void>} Request
 * @typedef {Record<'ready' | 'closed', InstanceType<typeof Status>>} Writer
 */

class Sink {
  /** @type {'writable' | 'erroring' | 'errored' | 'closed'} */
  state = 'writable';
  /** @type {unknown} */
  storedError;
  /** @type {Writer | undefined} The writer that holds the lock. */
  writer;
  /** @type {Request | undefined} From `close()` until the sink has closed. */
  closeRequest;
  /** @type {((reason: unknown) => void) | undefined} */
  onAbort;
  /** @type {(() => void) | undefined} Called after each write that succeeds. */
  onWritten;
  /** @type {(Request & { reason: unknown, wasErroring: boolean }) | undefined} */
  #abortRequest;
  /** @type {Request[]} The first may be in flight. */
  #writes = [];
  #queue = new SizedQueue();
  #algorithms = /** @type {Algorithms} */ ({});
  #strategy;
  /** Whether one of the sink's methods has yet to finish. */
  #busy = true;

  /** @param {import('./stream-algorithms.js').Strategy} strategy */
  constructor(strategy) {
    this.#strategy = strategy;
  }

  /** @param {Algorithms} algorithms */
  start(algorithms) {
    this.#algorithms = algorithms;
    this.#await(algorithms.start());
  }

  get desiredSize() {
    if (this.state === 'writable') return this.#strategy.highWaterMark - this.#queue.total;
    return this.state === 'closed' ? 0 : null;
  }
  get hasRoom() {
    return Number(this.desiredSize) > 0;
  }
  get isOpen() {
    return this.state === 'writable' && !this.closeRequest;
  }
  get hasFailed() {
    return this.state === 'erroring' || this.state === 'errored';
  }
  get hasEnded() {
    return this.state === 'closed' || this.state === 'errored';
  }

  lock() {
    if (this.writer) throw new TypeError('The stream is locked.');
    const { ready, closed } = (this.writer = { ready: new Status(), closed: new Status() });
    if (this.hasFailed) ready.reject(this.storedError);
    else if (!this.isOpen || this.hasRoom) ready.resolve();
    if (this.state === 'closed') closed.resolve();
    if (this.state === 'errored') closed.reject(this.storedError);
    return this.writer;
  }

  unlock() {
    const error = new TypeError('The writer has been released.');
    this.writer?.ready.reject(error);
    this.writer?.closed.reject(error);
    this.writer = undefined;
  }

  /**
   * https://streams.spec.whatwg.org/#writable-stream-default-writer-write
   * @param {unknown} chunk
   */
  write(chunk) {
    const { writer } = this;
    let size = 1;
    try {
      if (this.state === 'writable') size = this.#strategy.sizeOf(chunk);
    } catch (error) {
      this.error(error);
    }
    if (writer !== this.writer) return Promise.reject(new TypeError('The writer has been released.'));
    if (this.state === 'errored' || (this.hasFailed && !this.closeRequest))
      return Promise.reject(this.storedError);
    if (!this.isOpen) return Promise.reject(new TypeError('The stream is closing or closed.'));
    /** @type {Request} */
    const request = Promise.withResolvers();
    this.#writes.push(request);
    try {
      this.#queue.add(chunk, size);
    } catch (error) {
      this.error(error);
    }
    this.#updateReady();
    this.#advance();
    return request.promise;
  }

  close() {
    if (this.hasEnded || this.closeRequest)
      return Promise.reject(new TypeError('The stream is closing, closed or errored.'));
    const { promise } = (this.closeRequest = Promise.withResolvers());
    if (this.state === 'writable') this.writer?.ready.resolve();
    this.#advance();
    return promise;
  }

  /** @param {unknown} reason */
  abort(reason) {
    if (!this.hasEnded) this.onAbort?.(reason);
    if (this.hasEnded) return Promise.resolve();
    this.#abortRequest ??= { ...Promise.withResolvers(), reason, wasErroring: this.state === 'erroring' };
    const { promise } = this.#abortRequest;
    this.error(reason);
    return promise;
  }

  /** @param {unknown} reason */
  error(reason) {
    if (this.state !== 'writable') return;
    this.state = 'erroring';
    this.storedError = reason;
    this.writer?.ready.reject(reason);
    this.#advance();
  }

  #updateReady() {
    if (!this.isOpen) return;
    if (this.hasRoom) this.writer?.ready.resolve();
    else this.writer?.ready.renew();
  }

  /**
   * @param {Promise<unknown>} outcome Of one of the sink's methods.
   * @param {() => void} [succeeded]
   * @param {(reason: unknown) => void} [failed]
   */
  #await(outcome, succeeded, failed) {
    outcome.then(
      () => {
        this.#busy = false;
        succeeded?.();
        this.#advance();
      },
      (reason) => {
        this.#busy = false;
        failed?.(reason);
        this.error(reason);
        this.#advance();
      },
    );
  }

  /** https://streams.spec.whatwg.org/#writable-stream-default-controller-advance-queue-if-needed */
  #advance() {
    if (this.#busy) return;
    if (this.state === 'erroring') return this.#finishErroring();
    if (this.state !== 'writable') return;
    this.#busy = !this.#queue.isEmpty || !!this.closeRequest;
    if (!this.#queue.isEmpty) {
      this.#await(
        this.#algorithms.write(this.#queue.first),
        () => this.#finishWriting(),
        (reason) => this.#writes.shift()?.reject(reason),
      );
    } else if (this.closeRequest) {
      this.#await(
        this.#algorithms.close(),
        () => this.#finishClosing(),
        (reason) => {
          this.closeRequest?.reject(reason);
          this.#abortRequest?.reject(reason);
          this.#abortRequest = undefined;
        },
      );
    }
  }

  #finishWriting() {
    this.#writes.shift()?.resolve();
    this.#queue.take();
    this.#updateReady();
    this.onWritten?.();
  }

  #finishClosing() {
    this.state = 'closed';
    this.closeRequest?.resolve();
    this.#abortRequest?.resolve();
    this.writer?.closed.resolve();
  }

  /** https://streams.spec.whatwg.org/#writable-stream-finish-erroring */
  #finishErroring() {
    this.state = 'errored';
    for (const request of this.#writes.splice(0)) request.reject(this.storedError);
    const rejectClosing = () => {
      this.closeRequest?.reject(this.storedError);
      this.writer?.closed.reject(this.storedError);
    };
    const abort = this.#abortRequest;
    if (!abort || abort.wasErroring) {
      abort?.reject(this.storedError);
      return rejectClosing();
    }
    const aborted = this.#algorithms.abort(abort.reason);
    aborted.then(() => abort.resolve(), abort.reject);
    aborted.then(rejectClosing, rejectClosing);
  }
}

module.exports = { Sink };
