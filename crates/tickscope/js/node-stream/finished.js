// https://nodejs.org/docs/latest-v20.x/api/stream.html#streamfinishedstream-options-callback

const { inPresentContext, nextTick } = require('../node/async-context.js');
const { AbortError, checkType, wrongType } = require('../node/errors.js');
const { sidesOf } = require('./base.js');
const { streamError } = require('./errors.js');

/** @type {(value: any) => boolean} */
const isStream = (value) => typeof value?.on === 'function' && !!(value.write ?? value.pipe);
/** @type {(stream: any) => boolean} */
const canRead = (stream) =>
  isStream(stream) &&
  !!stream.pipe &&
  !stream.setHeader &&
  (stream._readableState ? stream._readableState.readable !== false : !stream._writableState);
/** @type {(stream: any) => boolean} */
const canWrite = (stream) => isStream(stream) && !!stream.write && stream._writableState?.writable !== false;

/** @type {(side: any) => boolean} Whether all has gone through, even if the event is yet to come. */
const isDrained = (side) =>
  !!side && !side.errored && (side.endEmitted || side.finished || (side.ended && side.length === 0));

/**
 * @param {any} stream
 * @param {{ readable?: boolean, writable?: boolean, error?: boolean, signal?: any }} options
 * @param {import('./base.js').Callback} callback
 * @returns {() => void} Removes the listeners.
 */
function watch(stream, options, callback) {
  checkType(callback, 'function', 'callback');
  if (!isStream(stream)) throw wrongType('stream', 'an instance of Stream', stream);
  const { readable = canRead(stream), writable = canWrite(stream), signal } = options;
  const sides = sidesOf(stream);
  const inContext = inPresentContext(callback);
  let isOver = false;
  /** @param {unknown[]} error */
  const report = (...error) => {
    if (isOver) return;
    isOver = true;
    Reflect.apply(inContext, stream, error);
  };
  const errorOf = () => sides.find((side) => side.errored)?.errored;
  const isServerResponse = typeof stream._sent100 === 'boolean';
  const closesItself =
    (sides.length > 0 || isServerResponse) &&
    sides.every((side) => side.autoDestroy && side.emitClose && !side.closed);
  const awaitsClose = closesItself && readable === canRead(stream) && writable === canWrite(stream);
  const done = {
    reading: !readable || isDrained(stream._readableState),
    writing:
      !writable || isDrained(stream._writableState) || (!stream._writableState && stream.writableFinished),
  };

  /** @param {'reading' | 'writing'} side */
  const ended = (side) => {
    done[side] = true;
    if (!(awaitsClose && !stream.destroyed) && done.reading && done.writing) report();
  };
  const settled = () => (errorOf() ? report(errorOf()) : report());
  const closed = () => {
    const isWhole =
      (done.reading || isDrained(stream._readableState)) &&
      (done.writing || isDrained(stream._writableState) || stream.writableFinished);
    if (isWhole || errorOf()) settled();
    else report(streamError('ERR_STREAM_PREMATURE_CLOSE'));
  };
  const abort = () => report(new AbortError(signal));
  const listeners = Object.entries({
    end: () => ended('reading'),
    finish: () => ended('writing'),
    ...(options.error !== false && { error: report }),
    close: closed,
  });
  for (const [name, listener] of listeners) stream.on(name, listener);

  const hasNothingLeft = readable
    ? !writable && (done.reading || stream.readable === false)
    : (done.writing || stream.writable === false) && !stream._writableState?.pendingcb;
  if (stream.closed) nextTick(closed);
  else if (!awaitsClose && (hasNothingLeft || sides.some((side) => side.errorEmitted))) nextTick(settled);
  if (signal?.aborted) nextTick(abort);
  else signal?.addEventListener('abort', abort);

  return () => {
    isOver = true;
    for (const [name, listener] of listeners) stream.removeListener(name, listener);
  };
}

/** @type {(stream: unknown, options: any, callback?: any) => () => void} */
const finished = (stream, options, callback) =>
  watch(stream, (callback && options) ?? {}, callback ?? options);

/** @type {(stream: any, error?: unknown) => void} Destroys it, with an AbortError if it was still in use. */
function abandon(stream, error) {
  if (stream.destroyed) return;
  const inUse = stream.readable || stream.writable;
  stream.destroy?.(error ?? (inUse ? new AbortError() : null));
}

module.exports = { abandon, canRead, canWrite, finished, isStream, watch };
