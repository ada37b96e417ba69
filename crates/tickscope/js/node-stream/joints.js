// How `pipeline` joins one stage to the next.

const { nextTick } = require('../node/async-context.js');
const { streamError } = require('./errors.js');
const { watch } = require('./finished.js');

/** @typedef {import('./base.js').Callback} Callback */

/**
 * Calls `finish` twice, once for each stream.
 * @type {(source: any, destination: any, finish: Callback, fail: Callback, ends: boolean) => () => void}
 */
function joinStreams(source, destination, finish, fail, ends) {
  let hasEnded = false;
  const end = () => {
    hasEnded = true;
    destination.end();
  };
  destination.on('close', () => hasEnded || fail(streamError('ERR_STREAM_PREMATURE_CLOSE')));
  source.pipe(destination, { end: false });
  if (!ends) finish();
  else if (source.readableEnded) nextTick(end);
  else source.once('end', end);
  watch(source, { readable: true, writable: false }, finish);
  return watch(destination, { readable: false, writable: true }, finish);
}

/** @type {(chunks: any, destination: any, finish: Callback, ends: boolean) => Promise<void>} */
async function pump(chunks, destination, finish, ends) {
  /** @type {unknown} */
  let failure;
  /** @type {(() => void) | undefined} */
  let sleeper;
  /** @type {Callback} */
  const wake = (error) => {
    failure ??= error;
    sleeper?.();
  };
  const progress = () =>
    new Promise((resolve, reject) => {
      sleeper = () => (failure ? reject(failure) : resolve(undefined));
      if (failure) sleeper();
    });
  destination.on('drain', wake);
  const stopWatching = watch(destination, { readable: false }, wake);
  try {
    if (destination.writableNeedDrain) await progress();
    for await (const chunk of chunks) if (!destination.write(chunk)) await progress();
    if (ends) {
      destination.end();
      await progress();
    }
    finish();
  } catch (error) {
    finish(error);
  } finally {
    stopWatching();
    destination.off('drain', wake);
  }
}

/** @type {(chunks: any, destination: any, finish: Callback, ends: boolean) => Promise<void>} */
async function pumpToWeb(chunks, destination, finish, ends) {
  const writer = (destination.writable ?? destination).getWriter();
  try {
    for await (const chunk of chunks) {
      await writer.ready;
      writer.write(chunk).catch(() => {});
    }
    await writer.ready;
    if (ends) await writer.close();
    finish();
  } catch (error) {
    await writer.abort(error).catch(() => {});
    finish(error);
  }
}

module.exports = { joinStreams, pump, pumpToWeb };
