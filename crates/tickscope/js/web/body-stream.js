// A body as a stream, and a stream as a body.

const { body: traits, fetch } = require('../hosts/profile.js');
const { joinBytes, viewBytes } = require('./bytes.js');
const { later } = require('./later.js');
const { sourceOf, streamFrom } = require('./readable-stream.js');
const { counting } = require('./stream-algorithms.js');
const { Source } = require('./stream-source.js');

/** @typedef {import('./readable-stream.js').ReadableStream} Stream */

/**
 * A stream that gives all the bytes as one chunk.
 * @param {Pick<import('./body.js').Body, 'bytes' | 'used' | 'fetchSignal'>} body
 * @param {import('./later.js').Wait} wait Before the chunk.
 * @param {import('./later.js').Wait} end After it.
 */
function toStream({ bytes, used, fetchSignal }, wait, end) {
  const source = new Source(counting(0));
  let pulled = false;
  const deliver = () => {
    if (bytes?.byteLength) source.enqueue(new Uint8Array(bytes.slice(0)));
    later('end the body', end, () => source.close());
  };
  const pull = () => {
    if (!pulled) later('read the body', wait, deliver);
    pulled = true;
  };
  source.start({ pull });
  if (traits.fillsStreamAtOnce && end.ticks !== undefined) pull();
  if (used) {
    source.lock();
    source.disturbed = true;
  } else {
    onAbort(fetchSignal, (reason) => source.error(reason));
  }
  return streamFrom(source);
}

/**
 * A stream of a body that is still coming.
 * @param {import('./download.js').Download} download
 * @param {import('./abort.js').AbortSignal} [signal]
 */
function downloadStream(download, signal) {
  const source = new Source(counting(0));
  const pass = () => {
    if (download.state === 'broken') return source.error(new TypeError(fetch.brokenMessage));
    const piece = source.wantsMore && download.take();
    if (piece) source.enqueue(piece);
    if (download.state === 'ended' && download.isEmpty) source.close();
  };
  download.onChange = pass;
  source.start({ pull: pass, cancel: download.cancel });
  onAbort(signal, (reason) => {
    download.cancel();
    source.error(reason);
  });
  return streamFrom(source);
}

/** @type {(signal: import('./abort.js').AbortSignal | undefined, steps: (reason: unknown) => void) => void} */
function onAbort(signal, steps) {
  if (signal?.aborted) steps(signal.reason);
  else if (signal) require('./abort.js').whenAborted(signal, steps);
}

/** @param {any} chunk */
function copyOf(chunk) {
  if (chunk instanceof DataView)
    return new DataView(chunk.buffer.slice(0), chunk.byteOffset, chunk.byteLength);
  return viewBytes(chunk) ? chunk.slice(0) : chunk;
}

/** @param {Stream} stream Each branch gets its own bytes. */
function teeBytes(stream) {
  return require('./stream-tee.js').tee(sourceOf(stream), copyOf).map(streamFrom);
}

/** @param {Stream} stream Is left locked and disturbed. */
function takeOver(stream) {
  const source = sourceOf(stream);
  const [heir, unused] = require('./stream-tee.js').tee(source);
  unused.cancel(undefined);
  source.disturbed = true;
  return streamFrom(heir);
}

/**
 * @param {Stream} stream
 * @param {(bytes: ArrayBuffer) => void} done
 * @param {(reason: unknown) => void} error
 */
function readAll(stream, done, error) {
  sourceOf(stream).lock();
  /** @type {Uint8Array[]} */
  const chunks = [];
  const readNext = () =>
    sourceOf(stream).read({
      chunk(chunk) {
        if (!(chunk instanceof Uint8Array))
          return error(new TypeError("A body's chunks must be Uint8Arrays."));
        chunks.push(chunk);
        later('read the body', { ticks: 1 }, readNext);
      },
      close: () => done(joinBytes(chunks)),
      error,
    });
  readNext();
}

/** @param {Stream} stream */
const isDisturbed = (stream) => sourceOf(stream).disturbed;

module.exports = { toStream, downloadStream, teeBytes, takeOver, readAll, isDisturbed };
