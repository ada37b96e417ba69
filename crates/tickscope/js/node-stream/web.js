// Between Node's streams and the web's: `toWeb` and `fromWeb`.
// DEVIATION: their microtasks have not been measured against Node's.

const { nextTick } = require('../node/async-context.js');
const { AbortError, wrongType } = require('../node/errors.js');
const { ReadableStream, WritableStream } = /** @type {any} */ (require('../node/web-streams.js'));
const { Duplex } = require('./duplex.js');
const { abandon, watch } = require('./finished.js');
const { Readable } = require('./readable.js');
const { Writable } = require('./writable.js');

/** @typedef {import('./base.js').Callback} Callback */

/** @param {any} error */
const asAbort = (error) =>
  error?.code === 'ERR_STREAM_PREMATURE_CLOSE' ? new AbortError({ reason: error }) : error;

/** @type {(promise: Promise<unknown>, callback: Callback) => void} */
const settle = (promise, callback) =>
  void promise.then(
    () => nextTick(callback),
    (error) => nextTick(callback, error),
  );

/** @type {(stream: any, options?: any) => unknown} */
function readableToWeb(stream, options) {
  if (typeof stream?._readableState !== 'object')
    throw wrongType('streamReadable', 'an stream.Readable', stream);
  let isCancelled = false;
  const source = {
    start(/** @type {any} */ controller) {
      watch(stream.pause(), { writable: false }, (error) => {
        if (error) controller.error(asAbort(error));
        else if (!isCancelled) controller.close();
      });
      stream.on('data', (/** @type {any} */ chunk) => {
        if (isCancelled) return;
        controller.enqueue(
          !stream.readableObjectMode && chunk instanceof Uint8Array ? new Uint8Array(chunk) : chunk,
        );
        if (controller.desiredSize <= 0) stream.pause();
      });
    },
    pull: () => void stream.resume(),
    cancel(/** @type {unknown} */ reason) {
      isCancelled = true;
      abandon(stream, reason);
    },
  };
  return new ReadableStream(source, options?.strategy ?? { highWaterMark: stream.readableHighWaterMark });
}

/** @param {any} stream */
function writableToWeb(stream) {
  if (typeof stream?.write !== 'function') throw wrongType('streamWritable', 'an stream.Writable', stream);
  const finished = Promise.withResolvers();
  finished.promise.catch(() => {});
  const sink = {
    start: (/** @type {any} */ controller) =>
      void watch(stream, { readable: false }, (error) => {
        if (error) controller.error(asAbort(error));
        (error ? finished.reject : finished.resolve)(asAbort(error));
      }),
    write: (/** @type {unknown} */ chunk) =>
      stream.write(chunk) ||
      Promise.race([finished.promise, new Promise((resolve) => stream.once('drain', resolve))]),
    close: () => stream.end() && finished.promise,
    abort: (/** @type {unknown} */ reason) => abandon(stream, reason),
  };
  return new WritableStream(sink, { highWaterMark: stream.writableHighWaterMark });
}

/** @type {(Type: Function, pair: { readable?: any, writable?: any }, options: any) => any} */
function fromWeb(Type, { readable, writable }, options) {
  if (Type !== Writable && !(readable instanceof ReadableStream))
    throw wrongType('readableStream', 'an instance of ReadableStream', readable);
  if (Type !== Readable && !(writable instanceof WritableStream))
    throw wrongType('writableStream', 'an instance of WritableStream', writable);
  const [reader, writer] = [readable?.getReader(), writable?.getWriter()];
  const fail = (/** @type {unknown} */ error) => stream.destroy(error);
  const reading = reader && {
    read: () =>
      reader.read().then((/** @type {any} */ next) => stream.push(next.done ? null : next.value), fail),
  };
  const writing = writer && {
    /** @type {(chunk: unknown, encoding: string, callback: Callback) => void} */
    write: (chunk, _, callback) =>
      settle(
        writer.ready.then(() => writer.write(chunk)),
        callback,
      ),
    final: (/** @type {Callback} */ callback) => settle(writer.close(), callback),
  };
  /** @type {(error: unknown, callback: Callback) => void} */
  const destroy = (error, callback) =>
    settle(Promise.allSettled([reader?.cancel(error), writer?.abort(error)]), () => callback(error));
  const stream = Type({ ...options, ...reading, ...writing, destroy });
  for (const end of [reader, writer]) end?.closed.catch(fail);
  return stream;
}

/** @type {Record<string, Record<string, (stream: any, options?: any) => any>>} */
const conversions = {
  Readable: {
    toWeb: readableToWeb,
    fromWeb: (readable, options) => fromWeb(Readable, { readable }, options),
  },
  Writable: {
    toWeb: writableToWeb,
    fromWeb: (writable, options) => fromWeb(Writable, { writable }, options),
  },
  Duplex: {
    toWeb: (stream) => ({ readable: readableToWeb(stream), writable: writableToWeb(stream) }),
    fromWeb: (pair, options) => fromWeb(Duplex, pair, options),
  },
};

module.exports = { conversions };
