// A body as a stream, and a stream as a body.

const { body: traits } = require('../hosts/profile.js');
const { joinBytes } = require('./bytes.js');
const { later } = require('./later.js');
const { sourceOf, streamFrom } = require('./readable-stream.js');
const { Source } = require('./stream-source.js');

/** @typedef {import('./readable-stream.js').ReadableStream} Stream */

/**
 * A stream that gives all the bytes as one chunk.
 * @param {Pick<import('./body.js').Body, 'bytes' | 'used' | 'fetchSignal'>} body
 * @param {import('./later.js').Wait} wait Before the chunk.
 */
function toStream({ bytes, used, fetchSignal }, wait) {
  const source = new Source(0);
  const stream = streamFrom(source);
  let pulled = false;
  const deliver = () => {
    if (bytes?.byteLength) source.enqueue(new Uint8Array(bytes.slice(0)));
    later('end the body', { ticks: traits.closeTicks }, () => source.close());
  };
  source.start({
    pull() {
      if (!pulled) later('read the body', wait, deliver);
      pulled = true;
    },
  });
  if (used) {
    stream.getReader();
    source.disturbed = true;
  } else if (fetchSignal?.aborted) {
    source.error(fetchSignal.reason);
  } else if (fetchSignal) {
    require('./abort.js').whenAborted(fetchSignal, (reason) => source.error(reason));
  }
  return stream;
}

/**
 * @param {Stream} stream
 * @param {(bytes: ArrayBuffer) => void} done
 * @param {(reason: unknown) => void} error
 */
function readAll(stream, done, error) {
  stream.getReader();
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

module.exports = { toStream, readAll, isDisturbed };
