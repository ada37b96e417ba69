// https://streams.spec.whatwg.org/#readable-stream-pipe-to
// The standard leaves a pipe's ticks open, so these follow each host's traits.

const { streams } = require('../hosts/profile.js');
const { toDictionary } = require('./idl.js');
const { later } = require('./later.js');

/** @type {(ticks: number, steps: () => void) => void} */
const after = (ticks, steps) => later('pipe a stream', { ticks }, steps);

/** @param {unknown} options */
function toPipeOptions(options) {
  const { preventAbort, preventCancel, preventClose, signal } = toDictionary(options);
  return {
    preventAbort: !!preventAbort,
    preventCancel: !!preventCancel,
    preventClose: !!preventClose,
    signal: signal === undefined ? undefined : require('./abort.js').toSignal(signal),
  };
}

class Pipe {
  #source;
  #sink;
  #options;
  #writer;
  /** @type {PromiseWithResolvers<void>} */
  #done = Promise.withResolvers();
  /** @type {Promise<unknown>} */
  #lastWrite = Promise.resolve();
  /** A chunk has been read, and is yet to be written. */
  #holdsChunk = false;
  #ending = false;
  /** @type {(() => void) | undefined} */
  #ignoreAbort;

  /**
   * @param {import('./stream-source.js').Source} source
   * @param {import('./stream-sink.js').Sink} sink
   * @param {unknown} options
   */
  constructor(source, sink, options) {
    this.#options = toPipeOptions(options);
    if (source.reader || sink.writer) throw new TypeError('The stream is locked.');
    this.#source = source;
    this.#sink = sink;
    source.lock();
    source.disturbed = true;
    this.#writer = sink.lock();
  }

  start() {
    const [source, sink, { signal }] = [this.#source, this.#sink, this.#options];
    if (signal?.aborted) this.#abortBoth(signal.reason);
    else if (signal)
      this.#ignoreAbort = require('./abort.js').whenAborted(signal, (why) => this.#abortBoth(why));

    if (source.state === 'errored') this.#sourceFailed(source.storedError);
    else if (sink.state === 'errored') this.#sinkFailed(sink.storedError);
    else if (source.state === 'closed') this.#sourceClosed();
    else if (!sink.isOpen && !sink.hasFailed) this.#sinkFailed(new TypeError('The destination is closed.'));

    source.reader?.promise.then(
      () => this.#holdsChunk || this.#sourceClosed(),
      (reason) => this.#sourceFailed(reason),
    );
    this.#writer.closed.promise.catch((reason) => this.#sinkFailed(reason));
    this.#readWhenReady();
    return this.#done.promise;
  }

  #readWhenReady() {
    if (this.#ending) return;
    if (this.#sink.hasRoom && streams.pipeWaits !== 'for-ready') return this.#read();
    if (streams.pipeWaits === 'for-write') this.#sink.onWritten = () => this.#readWhenReady();
    else
      this.#writer.ready.promise.then(
        () => this.#read(),
        () => {},
      );
  }

  #read() {
    this.#sink.onWritten = undefined;
    if (this.#ending) return;
    const ticks = this.#source.hasChunk ? streams.pipe.writeQueued : streams.pipe.write;
    this.#source.read({
      chunk: (chunk) => {
        this.#holdsChunk = true;
        after(ticks, () => this.#write(chunk));
      },
      close: () => this.#sourceClosed(),
      error: (reason) => this.#sourceFailed(reason),
    });
  }

  /** @param {unknown} chunk */
  #write(chunk) {
    this.#holdsChunk = false;
    if (this.#sink.writer !== this.#writer) return;
    this.#lastWrite = this.#sink.write(chunk);
    this.#lastWrite.catch(() => {});
    after(streams.pipe.read, () => this.#readWhenReady());
  }

  #sourceClosed() {
    const sink = this.#sink;
    const close = () => {
      if (sink.state === 'errored') return Promise.reject(sink.storedError);
      return sink.state !== 'closed' && !sink.closeRequest && sink.close();
    };
    this.#shutDown(() => this.#options.preventClose || close());
  }

  /** @param {unknown} reason */
  #sourceFailed(reason) {
    this.#shutDown(() => this.#options.preventAbort || this.#sink.abort(reason), reason);
  }

  /** @param {unknown} reason */
  #sinkFailed(reason) {
    this.#shutDown(() => this.#options.preventCancel || this.#source.cancel(reason), reason);
  }

  /** @param {unknown} reason */
  #abortBoth(reason) {
    const [source, sink, { preventAbort, preventCancel }] = [this.#source, this.#sink, this.#options];
    const abort = () => !preventAbort && sink.state === 'writable' && sink.abort(reason);
    const cancel = () => !preventCancel && source.state === 'readable' && source.cancel(reason);
    this.#shutDown(() => Promise.all([abort(), cancel()]), reason);
  }

  /**
   * @param {() => unknown} action
   * @param {unknown[]} failure Empty, or the reason.
   */
  #shutDown(action, ...failure) {
    if (this.#ending) return;
    this.#ending = true;
    const act = () =>
      Promise.resolve(action()).then(
        () => after(streams.pipe.afterAction, () => this.#finalize(...failure)),
        (reason) => this.#finalize(reason),
      );
    if (this.#sink.isOpen) this.#afterWrites(() => after(streams.pipe.beforeAction, act));
    else act();
  }

  /** @param {() => void} steps */
  #afterWrites(steps) {
    const write = this.#lastWrite;
    const go = () => (write === this.#lastWrite && !this.#holdsChunk ? steps() : this.#afterWrites(steps));
    write.then(go, go);
  }

  /** @param {unknown[]} failure */
  #finalize(...failure) {
    this.#sink.onWritten = undefined;
    this.#sink.unlock();
    this.#source.unlock();
    this.#ignoreAbort?.();
    if (failure.length) this.#done.reject(failure[0]);
    else this.#done.resolve();
  }
}

module.exports = { Pipe };
