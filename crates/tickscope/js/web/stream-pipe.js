// https://streams.spec.whatwg.org/#readable-stream-pipe-to
// The standard leaves a pipe's ticks open, so these follow each engine as measured.

const { streams } = require('../hosts/profile.js');
const { toDictionary } = require('./idl.js');
const { later } = require('./later.js');
const { sourceOf } = require('./readable-stream.js');
const { WritableStream, sinkOf } = require('./writable-stream.js');

/** @type {(ticks: number, steps: () => void) => void} */
const after = (ticks, steps) => later('pipe a stream', { ticks }, steps);

/**
 * @param {import('./readable-stream.js').ReadableStream} from
 * @param {unknown} to
 * @param {unknown} options
 * @returns {Promise<void>}
 */
function pipe(from, to, options) {
  if (!(to instanceof WritableStream)) throw new TypeError("The value is not of type 'WritableStream'.");
  const { preventAbort, preventCancel, preventClose, signal } = toDictionary(options);
  if (from.locked || to.locked) throw new TypeError('The stream is locked.');
  const [source, sink] = [sourceOf(from), sinkOf(to)];
  const [reader, writer] = [from.getReader(), to.getWriter()];
  /** @type {PromiseWithResolvers<void>} */
  const done = Promise.withResolvers();
  /** @type {Promise<unknown>} */
  let lastWrite = Promise.resolve();
  let reading = false;
  let ending = false;

  /** @param {unknown[]} failure Empty, or the reason. */
  const finalize = (...failure) => {
    writer.releaseLock();
    reader.releaseLock();
    ignoreAbort?.();
    if (failure.length) done.reject(failure[0]);
    else done.resolve();
  };
  /** @type {(action: () => unknown, ...failure: unknown[]) => void} */
  const shutDown = (action, ...failure) => {
    if (ending) return;
    ending = true;
    const act = () =>
      Promise.resolve(action()).then(
        () => after(streams.pipe.afterAction, () => finalize(...failure)),
        finalize,
      );
    const actSoon = () => after(streams.pipe.beforeAction, act);
    if (sink.isOpen) lastWrite.then(actSoon, actSoon);
    else act();
  };
  const closeSink = () => (sink.hasFailed ? Promise.reject(sink.storedError) : sink.isOpen && sink.close());
  const sourceClosed = () => shutDown(() => preventClose || closeSink());
  const sourceFailed = (/** @type {unknown} */ reason) =>
    shutDown(() => preventAbort || sink.abort(reason), reason);
  const sinkFailed = (/** @type {unknown} */ reason) =>
    shutDown(() => preventCancel || source.cancel(reason), reason);
  /** @param {unknown} reason */
  const abortBoth = (reason) => {
    const abort = () => !preventAbort && sink.state === 'writable' && sink.abort(reason);
    const cancel = () => !preventCancel && source.state === 'readable' && source.cancel(reason);
    shutDown(() => Promise.all([abort(), cancel()]), reason);
  };

  const read = () => {
    if (ending) return;
    reading = true;
    source.read({
      chunk: (chunk) => after(streams.pipe.write, () => write(chunk)),
      close: sourceClosed,
      error: sourceFailed,
    });
  };
  /** @param {unknown} chunk */
  const write = (chunk) => {
    reading = false;
    if (!to.locked) return;
    lastWrite = sink.write(chunk);
    lastWrite.catch(() => {});
    after(streams.pipe.read, readWhenReady);
  };
  const readWhenReady = () => {
    if (!streams.pipeAwaitsReady && Number(sink.desiredSize) > 0) read();
    else writer.ready.then(read, () => {});
  };

  const ignoreAbort =
    signal && require('./abort.js').whenAborted(require('./abort.js').toSignal(signal), abortBoth);
  if (signal?.aborted) abortBoth(signal.reason);
  if (source.state === 'readable' && !sink.isOpen && !sink.hasFailed)
    sinkFailed(new TypeError('The destination is closed.'));
  reader.closed.then(() => reading || sourceClosed(), sourceFailed);
  writer.closed.catch(sinkFailed);
  readWhenReady();
  return done.promise;
}

module.exports = { pipe };
