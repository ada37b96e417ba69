// Duplex streams made of others: `Duplex.from`, `compose` and `duplexPair`.
// DEVIATION: their ticks have not been measured against Node's.

const { nextTick } = require('../node/async-context.js');
const { AbortError, codedError, wrongType, wrongValue } = require('../node/errors.js');
const { Duplex, PassThrough } = require('./duplex.js');
const { abandon, canRead, canWrite, isStream, watch } = require('./finished.js');
const { from } = require('./from.js');
const { Writable } = require('./writable.js');

/** @typedef {import('./base.js').Callback} Callback */

/** @type {(writable: any, readable: any) => any} Either may be missing. */
function join(writable, readable) {
  /** @type {Callback | undefined} The write, or the end, that waits for `writable`. */
  let waiting;
  const proceed = () => {
    const callback = waiting;
    waiting = undefined;
    callback?.();
  };
  const pump = () => {
    for (let chunk; (chunk = readable.read()) !== null;) if (!duplex.push(chunk)) return;
  };
  const duplex = Duplex({
    readable: Boolean(readable),
    readableObjectMode: readable?.readableObjectMode,
    read: pump,
    writable: Boolean(writable),
    writableObjectMode: writable?.writableObjectMode,
    /** @type {(chunk: unknown, encoding: string, callback: Callback) => void} */
    write: (chunk, encoding, callback) =>
      void (writable.write(chunk, encoding) ? callback() : (waiting = callback)),
    /** @param {Callback} callback */
    final(callback) {
      waiting = callback;
      if (writable.writableFinished) proceed();
      else writable.end();
    },
    /** @type {(error: unknown, callback: Callback) => void} */
    destroy(error, callback) {
      const isWhole = (!readable || duplex.readableEnded) && (!writable || duplex.writableFinished);
      const reason = error ?? (isWhole ? null : new AbortError());
      if (reason) for (const part of [writable, readable]) if (part) abandon(part, reason);
      callback(reason);
    },
  });
  const onEnd = (/** @type {unknown} */ error) => error && duplex.destroy(error);
  if (writable) watch(writable.on('drain', proceed).on('finish', proceed), { readable: false }, onEnd);
  if (readable)
    watch(
      readable.on('readable', pump).on('end', () => duplex.push(null)),
      { writable: false },
      onEnd,
    );
  return duplex;
}

/** @param {Function} steps It takes what is written, as an async iterable. */
function fromFunction(steps) {
  const input = PassThrough({ objectMode: true, highWaterMark: 1 });
  const controller = new (require('../web/abort.js').AbortController)();
  const result = steps(input[Symbol.asyncIterator](), { signal: controller.signal });
  if (result?.[Symbol.asyncIterator] || result?.[Symbol.iterator])
    return join(input, from(result)).once('close', () => controller.abort());
  const wrong = (/** @type {string} */ wanted) =>
    codedError(
      TypeError,
      'ERR_INVALID_RETURN_VALUE',
      `Expected ${wanted} to be returned from the "body" function.`,
    );
  if (typeof result?.then !== 'function') throw wrong('Iterable, AsyncIterable or AsyncFunction');
  const done = Promise.resolve(result).then((value) =>
    (value ?? null) === null ? undefined : Promise.reject(wrong('nully')),
  );
  const sink = Writable({
    objectMode: true,
    write: (/** @type {unknown[]} */ ...args) => input.write(...args),
    final: (/** @type {Callback} */ callback) =>
      input.end() &&
      done.then(
        () => nextTick(callback),
        () => {},
      ),
  });
  done.catch((error) => sink.destroy(error));
  return join(sink, undefined).once('close', () => controller.abort());
}

/** @type {(body: any, name?: string) => any} */
function duplexFrom(body, name = 'body') {
  if (isStream(body))
    return canRead(body) && canWrite(body) ? body : join(canWrite(body) && body, canRead(body) && body);
  if (typeof body === 'function') return fromFunction(body);
  const web = () => require('./web.js').conversions;
  if (body?.getReader) return join(undefined, web().Readable.fromWeb(body));
  if (body?.getWriter) return join(web().Writable.fromWeb(body), undefined);
  if (typeof body?.arrayBuffer === 'function') return duplexFrom(body.arrayBuffer());
  if (body?.[Symbol.asyncIterator] || body?.[Symbol.iterator]) return join(undefined, from(body));
  if (typeof body?.then === 'function')
    return join(
      undefined,
      from([body]).filter((/** @type {unknown} */ it) => it !== undefined),
    );
  if (typeof body?.readable === 'object' || typeof body?.writable === 'object')
    return join(body.writable && duplexFrom(body.writable), body.readable && duplexFrom(body.readable));
  throw wrongType(name, 'a stream, an iterable, a function, a promise, a Blob or a pair of streams', body);
}

/** @param {unknown[]} given */
function compose(...given) {
  if (given.length === 0)
    throw codedError(TypeError, 'ERR_MISSING_ARGS', 'The "streams" argument must be specified');
  const stages = given.map((stage, index) =>
    isStream(stage) && given.length > 1 ? stage : duplexFrom(stage, `streams[${index}]`),
  );
  if (stages.length === 1) return stages[0];
  stages.forEach((stage, index) => {
    if (index < stages.length - 1 && !stage.readable)
      throw wrongValue(`streams[${index}]`, given[index], 'must be readable');
    if (index > 0 && !stage.writable) throw wrongValue(`streams[${index}]`, given[index], 'must be writable');
  });
  const [first, last] = [stages[0], stages.at(-1)];
  const duplex = join(first.writable && first, last.readable && last);
  require('./pipeline.js').start(
    stages,
    {},
    (error) => (error || !(duplex.readable || duplex.writable)) && duplex.destroy(error),
  );
  return duplex;
}

/** @param {object} [options] */
function duplexPair(options) {
  /** @type {(Callback | undefined)[]} Each side's write that waits to be read. */
  const waiting = [];
  const sides = [0, 1].map((own) =>
    Duplex({
      ...options,
      read: () => waiting.splice(1 - own, 1, undefined)[0]?.(),
      /** @type {(chunk: any, encoding: string, callback: Callback) => void} */
      write(chunk, _, callback) {
        if (chunk.length === 0) return nextTick(callback);
        waiting[own] = callback;
        return void sides[1 - own].push(chunk);
      },
      final: (/** @type {Callback} */ callback) => void sides[1 - own].on('end', callback).push(null),
    }),
  );
  return sides;
}

module.exports = { compose, duplexFrom, duplexPair };
