// https://nodejs.org/docs/latest-v20.x/api/stream.html#streampipelinesource-transforms-destination-callback

const { nodeStreams: traits } = require('../hosts/profile.js');
const { nextTick } = require('../node/async-context.js');
const { AbortError, codedError, wrongType } = require('../node/errors.js');
const { PassThrough } = require('./duplex.js');
const { streamError } = require('./errors.js');
const { abandon, canRead, isStream, watch } = require('./finished.js');
const { joinStreams, pump, pumpToWeb } = require('./joints.js');

/** @typedef {import('./base.js').Callback} Callback */

/** @type {(value: any) => boolean} */
const isIterable = (value) => !!(value?.[Symbol.asyncIterator] ?? value?.[Symbol.iterator]);
/** @type {(value: any) => boolean} */
const isWebSink = (value) => !isStream(value) && !!(value?.writable ?? value)?.getWriter;
/** @type {(value: any) => boolean} */
const isStage = (value) =>
  typeof value === 'function' || isStream(value) || isIterable(value) || isWebSink(value);

/** @param {any} output */
function chunksOf(output) {
  const chunks = isWebSink(output) ? output.readable : output;
  if (isIterable(chunks)) return chunks;
  throw wrongType('val', 'an instance of Readable, Iterable, or AsyncIterable', output);
}

class Pipeline {
  #callback;
  #aborter = new (require('../web/abort.js').AbortController)();
  /** How many calls of `#finish` are to come. */
  #unfinished = 0;
  /** @type {any} */
  #error;
  /** @type {unknown} */
  #value;
  /** @type {Callback[]} */
  #destroyers = [];
  /** @type {(() => void)[]} These leave a last stream that can still be read to its new owner. */
  #releases = [];

  /** @param {Callback} callback */
  constructor(callback) {
    this.#callback = callback;
  }

  /** @param {any[]} stages @param {{ signal?: any, end?: boolean }} options */
  start(stages, { signal, end = true }) {
    if (stages.length < 2)
      throw codedError(TypeError, 'ERR_MISSING_ARGS', 'The "streams" argument must be specified');
    const abort = () => this.#settle(new AbortError(signal), false);
    signal?.addEventListener('abort', abort, { signal: this.#aborter.signal });
    /** @type {any} */
    let output;
    stages.forEach((stage, index) => {
      const isLast = index === stages.length - 1;
      const ends = !isLast || end;
      if (isStream(stage)) this.#guard(stage, { readable: !isLast, writable: index > 0 }, ends);
      if (typeof stage !== 'function') output = index ? this.#join(output, stage, ends, isLast) : stage;
      else output = stage(...(index ? [chunksOf(output)] : []), { signal: this.#aborter.signal });
      if (typeof stage === 'function' && isLast) output = this.#collect(output, ends);
    });
    if (signal?.aborted) nextTick(abort);
    return output;
  }

  /** @type {(stream: any, sides: { readable: boolean, writable: boolean }, ends: boolean) => void} */
  #guard(stream, sides, ends) {
    /** @type {Callback} */
    const failed = (error) => {
      if (error && error.name !== 'AbortError' && error.code !== 'ERR_STREAM_PREMATURE_CLOSE')
        this.#fail(error);
    };
    const stopWatching = ends ? this.#destroyOnFailure(stream, sides) : undefined;
    stream.on('error', failed);
    if (sides.readable || !stream.readable) return;
    this.#releases.push(() => {
      stopWatching?.();
      stream.off('error', failed);
    });
  }

  /** @type {(stream: any, sides: object) => () => void} */
  #destroyOnFailure(stream, sides) {
    let isDone = false;
    stream.on('close', () => (isDone = true));
    this.#destroyers.push(
      (error) => isDone || abandon(stream, error ?? streamError('ERR_STREAM_DESTROYED', 'pipe')),
    );
    return watch(stream, sides, (error) => (isDone = !error));
  }

  /** @type {(source: any, destination: any, ends: boolean, isLast: boolean) => unknown} */
  #join(source, destination, ends, isLast) {
    if (isStream(destination) && canRead(source)) {
      this.#unfinished += 2;
      const stopWatching = joinStreams(source, destination, this.#finish, this.#fail, ends);
      if (isLast && destination.readable) this.#releases.push(stopWatching);
    } else if (isStream(destination) || isWebSink(destination)) {
      this.#unfinished++;
      (isStream(destination) ? pump : pumpToWeb)(chunksOf(source), destination, this.#finish, ends);
    } else {
      throw wrongType('stream', 'a stream or a function', destination);
    }
    return destination;
  }

  /** @type {(result: any, ends: boolean) => unknown} Makes a stream of what the last function returned. */
  #collect(result, ends) {
    const stream = PassThrough({ objectMode: true });
    this.#unfinished++;
    if (typeof result?.then !== 'function') {
      pump(chunksOf(result), stream, this.#finish, ends);
    } else {
      result.then(
        (/** @type {unknown} */ value) => {
          this.#value = value;
          if (value !== undefined && value !== null) stream.write(value);
          if (ends) stream.end();
          nextTick(this.#finish);
        },
        (/** @type {unknown} */ error) => {
          stream.destroy(error);
          nextTick(this.#finish, error);
        },
      );
    }
    this.#releases.push(this.#destroyOnFailure(stream, { readable: false, writable: true }));
    return stream;
  }

  /** @type {Callback} */
  #finish = (error) => this.#settle(error, --this.#unfinished === 0);

  /** @type {Callback} */
  #fail = (error) => (traits?.countsFailures ? this.#finish(error) : this.#settle(error, false));

  /** @type {(error: unknown, isLast: boolean) => void} */
  #settle(error, isLast) {
    if (error && (!this.#error || this.#error.code === 'ERR_STREAM_PREMATURE_CLOSE')) this.#error = error;
    if (!this.#error && !isLast) return;
    for (const destroy of this.#destroyers.splice(0)) destroy(this.#error);
    this.#aborter.abort();
    if (!isLast) return;
    if (!this.#error) for (const release of this.#releases) release();
    nextTick(this.#callback, this.#error, this.#value);
  }
}

/** @type {(stages: any[], options: object, callback: Callback) => unknown} */
const start = (stages, options, callback) =>
  new Pipeline(callback).start(stages.length === 1 && Array.isArray(stages[0]) ? stages[0] : stages, options);

module.exports = { isStage, start };
