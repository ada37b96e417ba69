// The queue of a writable stream, and when it drains and finishes.

const { nextTick } = require('../node/async-context.js');
const { Side, fail, isDuplex, noteError } = require('./base.js');
const { streamError } = require('./errors.js');

/**
 * @typedef {import('./base.js').Callback} Callback
 * @typedef {{ chunk: any, encoding: string, callback: Callback | undefined }} Write
 */

class WriteSide extends Side {
  /** @type {Write[]} */
  buffered = [];
  /** @type {Callback[]} Those given to `end`. */
  onFinished = [];
  corked = 0;
  /** How many callbacks are owed. */
  pendingcb = 0;
  writing = false;
  needDrain = false;
  ending = false;
  ended = false;
  finished = false;
  #finalCalled = false;
  #flushing = false;
  /** @type {{ callback: Callback | undefined, count: number } | undefined} Writes that were done at once share a tick. */
  #batch;
  #stream;

  /** @param {any} stream @param {any} options */
  constructor(stream, options) {
    super(options, 'writable', isDuplex(stream));
    this.decodeStrings = options.decodeStrings !== false;
    this.#stream = stream;
  }

  get bufferedRequestCount() {
    return this.buffered.length;
  }
  getBuffer() {
    return this.buffered.slice();
  }

  onConstructed() {
    this.flush();
    this.finishIfDone(false);
  }

  /** @param {Write} write @returns {boolean} Whether more is welcome. */
  add(write) {
    this.pendingcb++;
    this.length += this.sizeOf(write.chunk);
    if (this.writing || this.errored || this.corked || !this.constructed) this.buffered.push(write);
    else this.#perform([write]);
    this.needDrain ||= !this.hasRoom;
    return this.hasRoom && !this.destroyed && !this.errored;
  }

  flush() {
    if (this.writing || this.destroyed || this.#flushing || this.corked || !this.constructed) return;
    this.#flushing = true;
    while (this.buffered.length && !this.writing)
      this.#perform(this.buffered.splice(0, this.#stream._writev ? Infinity : 1));
    this.#flushing = false;
  }

  /** Fails the callbacks of what will never be written. */
  discard() {
    if (this.writing) return;
    for (const { chunk, callback } of this.buffered.splice(0)) {
      this.length -= this.sizeOf(chunk);
      callback?.(this.errored ?? streamError('ERR_STREAM_DESTROYED', 'write'));
    }
    for (const callback of this.onFinished.splice(0))
      callback(this.errored ?? streamError('ERR_STREAM_DESTROYED', 'end'));
  }

  /** @param {boolean} inNextTick */
  finishIfDone(inNextTick) {
    if (!this.#isDone()) return;
    if (!this.#finalCalled) this.#callFinal();
    if (this.pendingcb > 0) return;
    if (!inNextTick) return void (this.#isDone() && this.#finish());
    this.pendingcb++;
    nextTick(() => {
      this.pendingcb--;
      if (this.#isDone()) this.#finish();
    });
  }

  #isDone() {
    const isStopped = this.destroyed || this.errored || this.errorEmitted || this.closeEmitted;
    return (
      this.ending &&
      this.constructed &&
      !this.finished &&
      !this.writing &&
      !this.length &&
      !this.buffered.length &&
      !isStopped
    );
  }

  /** @param {Write[]} writes */
  #perform(writes) {
    const [first] = writes;
    const size = writes.reduce((sum, { chunk }) => sum + this.sizeOf(chunk), 0);
    const all = (/** @type {unknown} */ error) => writes.forEach(({ callback }) => callback?.(error));
    const callback = writes.length > 1 && writes.some((write) => write.callback) ? all : first.callback;
    let isAnswered = false;
    /** @type {Callback} */
    const written = (error) => {
      if (isAnswered) return fail(this.#stream, streamError('ERR_MULTIPLE_CALLBACK'));
      isAnswered = true;
      this.writing = false;
      this.length -= size;
      if (error) this.#failed(error, callback);
      else this.#succeeded(callback);
    };
    this.pendingcb -= writes.length - 1;
    this.writing = this.sync = true;
    if (this.destroyed) written(streamError('ERR_STREAM_DESTROYED', 'write'));
    else if (writes.length > 1) this.#stream._writev(writes, written);
    else this.#stream._write(first.chunk, first.encoding, written);
    this.sync = false;
  }

  /** @type {(error: unknown, callback?: Callback) => void} */
  #failed(error, callback) {
    noteError(this.#stream, error);
    const report = () => {
      this.pendingcb--;
      callback?.(error);
      this.discard();
      fail(this.#stream, error);
    };
    if (this.sync) nextTick(report);
    else report();
  }

  /** @param {Callback} [callback] */
  #succeeded(callback) {
    const { sync } = this;
    this.flush();
    if (!sync) return this.#afterWrites(1, callback);
    if (callback && this.#batch?.callback === callback) return void this.#batch.count++;
    if (callback || (!this.#batch && this.needDrain && this.length === 0)) {
      const batch = (this.#batch = { callback, count: 1 });
      return nextTick(() => {
        this.#batch = undefined;
        this.#afterWrites(batch.count, callback);
      });
    }
    this.pendingcb--;
    this.finishIfDone(true);
  }

  /** @type {(count: number, callback?: Callback) => void} */
  #afterWrites(count, callback) {
    if (this.needDrain && this.length === 0 && !this.ending && !this.destroyed) {
      this.needDrain = false;
      this.#stream.emit('drain');
    }
    for (let left = count; left > 0; left--) {
      this.pendingcb--;
      callback?.(null);
    }
    if (this.destroyed) this.discard();
    this.finishIfDone(true);
  }

  #callFinal() {
    const stream = this.#stream;
    this.#finalCalled = true;
    if (typeof stream._final !== 'function') return void stream.emit('prefinish');
    let isAnswered = false;
    /** @type {Callback} */
    const done = (error) => {
      if (isAnswered) return fail(stream, error ?? streamError('ERR_MULTIPLE_CALLBACK'));
      isAnswered = true;
      if (error) {
        for (const callback of this.onFinished.splice(0)) callback(error);
        fail(stream, error, this.sync);
      } else if (this.#isDone()) {
        stream.emit('prefinish');
        nextTick(() => {
          this.pendingcb--;
          this.#finish();
        });
      }
    };
    this.pendingcb++;
    this.sync = true;
    try {
      stream._final(done);
    } catch (error) {
      done(error);
    }
    this.sync = false;
  }

  #finish() {
    this.finished = true;
    for (const callback of this.onFinished.splice(0)) callback(null);
    this.#stream.emit('finish');
    const other = this.#stream._readableState;
    if (this.autoDestroy && (!other || (other.autoDestroy && other.endEmitted))) this.#stream.destroy();
  }
}

module.exports = { WriteSide };
