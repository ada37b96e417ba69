// The state of a writable stream, and what its controller does to it: https://streams.spec.whatwg.org/#ws-model

/**
 * @typedef {import('./stream-algorithms.js').Status} Status
 * @typedef {Record<'start' | 'write' | 'close' | 'abort', (argument?: any) => Promise<unknown>>} Algorithms
 * @typedef {PromiseWithResolvers<void>} Request
 */

class Sink {
  /** @type {'writable' | 'erroring' | 'errored' | 'closed'} */
  state = 'writable';
  /** @type {unknown} */
  storedError;
  /** @type {{ ready: Status, closed: Status } | undefined} The writer that holds the lock. */
  writer;
  /** @type {Request | undefined} From `close()` until the sink has closed. */
  closeRequest;
  /** @type {((reason: unknown) => void) | undefined} */
  onAbort;
  /** @type {(Request & { reason: unknown, wasErroring: boolean }) | undefined} */
  #abortRequest;
  /** @type {(Request & { chunk: unknown, size: number })[]} The first may be in flight. */
  #writes = [];
  #algorithms = /** @type {Algorithms} */ ({});
  #room;
  #sizeOf;
  /** Whether one of the sink's methods has yet to finish. */
  #busy = true;

  /**
   * @param {number} highWaterMark
   * @param {(chunk: unknown) => number} sizeOf
   */
  constructor(highWaterMark, sizeOf) {
    this.#room = highWaterMark;
    this.#sizeOf = sizeOf;
  }

  /** @param {Algorithms} algorithms */
  start(algorithms) {
    this.#algorithms = algorithms;
    this.#await(algorithms.start());
  }

  get desiredSize() {
    return { writable: this.#room, closed: 0, erroring: null, errored: null }[this.state];
  }
  get isOpen() {
    return this.state === 'writable' && !this.closeRequest;
  }
  get hasFailed() {
    return this.state === 'erroring' || this.state === 'errored';
  }

  /** @param {unknown} chunk */
  write(chunk) {
    let size = 1;
    try {
      size = this.#sizeOf(chunk);
    } catch (error) {
      this.error(error);
    }
    if (this.hasFailed) return Promise.reject(this.storedError);
    if (!this.isOpen) return Promise.reject(new TypeError('The stream is closing or closed.'));
    const request = { .../** @type {Request} */ (Promise.withResolvers()), chunk, size };
    this.#writes.push(request);
    this.#useRoom(size);
    this.#advance();
    return request.promise;
  }

  close() {
    if (this.state === 'closed' || this.state === 'errored' || this.closeRequest) {
      return Promise.reject(new TypeError('The stream is closing, closed or errored.'));
    }
    const { promise } = (this.closeRequest = Promise.withResolvers());
    if (this.state === 'writable') this.writer?.ready.resolve();
    this.#advance();
    return promise;
  }

  /** @param {unknown} reason */
  abort(reason) {
    if (this.state === 'closed' || this.state === 'errored') return Promise.resolve();
    this.onAbort?.(reason);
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

  /** @param {number} size */
  #useRoom(size) {
    this.#room -= size;
    if (!this.isOpen) return;
    if (this.#room > 0) this.writer?.ready.resolve();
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
    const [next] = this.#writes;
    this.#busy = !!(next ?? this.closeRequest);
    if (next) {
      const written = () => {
        this.#writes.shift()?.resolve();
        this.#useRoom(-next.size);
      };
      this.#await(this.#algorithms.write(next.chunk), written, (reason) =>
        this.#writes.shift()?.reject(reason),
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
