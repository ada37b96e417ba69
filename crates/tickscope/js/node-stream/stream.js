// https://nodejs.org/docs/latest-v20.x/api/stream.html

const { checkSignal, checkType, wrongType } = require('../node/errors.js');
const { Stream, addAbortSignal, defaultMarks, sidesOf } = require('./base.js');
const { Duplex, PassThrough, Transform } = require('./duplex.js');
const { abandon, finished, isStream } = require('./finished.js');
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

const composing = () => require('./compose.js');

Object.assign(Readable, {
  from: (/** @type {[unknown, any]} */ ...args) => require('./from.js').from(...args),
});
Object.assign(Duplex, { from: (/** @type {unknown} */ body) => composing().duplexFrom(body) });
for (const [name, type] of Object.entries({ Readable, Writable, Duplex })) {
  for (const conversion of ['toWeb', 'fromWeb']) {
    const convert = (/** @type {[unknown]} */ ...args) =>
      require('./web.js').conversions[name][conversion](...args);
    Object.assign(type, { [conversion]: convert });
  }
}

module.exports = Object.assign(Stream, {
  compose: (/** @type {unknown[]} */ ...stages) => composing().compose(...stages),
  destroy: abandon,
  duplexPair: (/** @type {object} */ options) => composing().duplexPair(options),
  isDestroyed: (/** @type {any} */ stream) => !!stream.destroyed,
  isDisturbed: (/** @type {any} */ stream) => !!(stream.readableDidRead || stream.readableAborted),
  Duplex,
  PassThrough,
  Readable,
  Stream,
  Transform,
  Writable,
  /** @param {unknown} signal @param {unknown} stream */
  addAbortSignal(signal, stream) {
    checkSignal(signal ?? null, 'signal');
    if (!isStream(stream))
      throw wrongType('stream', 'an instance of ReadableStream, WritableStream, or Stream', stream);
    return addAbortSignal(signal, stream);
  },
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
