// https://nodejs.org/docs/latest-v20.x/api/stream.html
// UNSUPPORTED: `compose`, conversions to and from web streams, and the operators but `toArray`.

const { checkType, unsupplied } = require('../node/errors.js');
const { Stream, addAbortSignal, defaultMarks, sidesOf } = require('./base.js');
const { Duplex, PassThrough, Transform } = require('./duplex.js');
const { finished } = require('./finished.js');
const promises = require('./promises.js');
const { Readable } = require('./readable.js');
const { Writable } = require('./writable.js');

const PROMISIFY = Symbol.for('nodejs.util.promisify.custom');

/** @param {any[]} stages The last is the callback. */
function pipeline(...stages) {
  const callback = stages.pop();
  checkType(callback, 'function', 'streams[stream.length - 1]');
  return require('./pipeline.js').start(stages, {}, callback);
}
Object.defineProperty(pipeline, PROMISIFY, { value: promises.pipeline });
Object.defineProperty(finished, PROMISIFY, { value: promises.finished });

Object.assign(Readable, unsupplied('Readable', 'fromWeb toWeb'), {
  from: (/** @type {unknown} */ iterable, /** @type {any} */ options) =>
    require('./from.js').from(iterable, options),
});
Object.assign(Writable, unsupplied('Writable', 'fromWeb toWeb'));
Object.assign(Duplex, unsupplied('Duplex', 'from fromWeb toWeb'));
Object.assign(
  Readable.prototype,
  unsupplied('readable', 'compose drop every filter find flatMap forEach map reduce some take wrap'),
  {
    /** @this {AsyncIterable<unknown>} */
    async toArray() {
      const chunks = [];
      for await (const chunk of this) chunks.push(chunk);
      return chunks;
    },
  },
);

module.exports = Object.assign(Stream, {
  ...unsupplied('stream', 'compose duplexPair'),
  Duplex,
  PassThrough,
  Readable,
  Stream,
  Transform,
  Writable,
  addAbortSignal,
  finished,
  getDefaultHighWaterMark: (objectMode = false) => defaultMarks[objectMode ? 'objects' : 'bytes'],
  isErrored: (/** @type {unknown} */ stream) => sidesOf(stream).some((side) => side.errored),
  isReadable: (/** @type {any} */ stream) => !!stream.readable,
  isWritable: (/** @type {any} */ stream) => !!stream.writable,
  pipeline,
  promises,
  /** @type {(objectMode: boolean, mark: number) => void} */
  setDefaultHighWaterMark: (objectMode, mark) => void (defaultMarks[objectMode ? 'objects' : 'bytes'] = mark),
});
