// https://nodejs.org/docs/latest-v20.x/api/stream.html#readablepipedestination-options

const { nextTick } = require('../node/async-context.js');
const { fail, sidesOf } = require('./base.js');

/** @type {(source: any, destination: any, options?: { end?: boolean }) => unknown} */
function pipe(source, destination, options) {
  /** @type {import('./read-side.js').ReadSide} */
  const side = source._readableState;
  /** @type {[emitter: any, name: string, listener: Function][]} */
  const listening = [];
  /** @type {(emitter: any, name: string, listener: Function, how?: string) => void} */
  const listen = (emitter, name, listener, how = 'on') => {
    listening.push([emitter, name, listener]);
    (emitter[how] ?? emitter.on).call(emitter, name, listener);
  };
  let isJoined = true;
  let hasWaited = false;

  const part = () => source.unpipe(destination);
  const drained = () => {
    side.awaitingDrain.delete(destination);
    if (!side.awaitingDrain.size && source.listenerCount('data')) source.resume();
  };
  const wait = () => {
    if (!isJoined) return;
    side.awaitingDrain.add(destination);
    source.pause();
    if (!hasWaited) listen(destination, 'drain', drained);
    hasWaited = true;
  };
  /** @type {(from: unknown, visit?: { hasUnpiped: boolean }) => void} */
  const parted = (from, visit) => {
    if (from !== source || visit?.hasUnpiped !== false) return;
    visit.hasUnpiped = true;
    isJoined = false;
    for (const [emitter, name, listener] of listening) emitter.removeListener(name, listener);
    if (side.awaitingDrain.has(destination) && destination._writableState?.needDrain !== false) drained();
  };
  /** @param {unknown} error */
  const failed = (error) => {
    part();
    if (destination.listenerCount('error')) return;
    if (sidesOf(destination).some((each) => !each.errorEmitted)) fail(destination, error);
    else destination.emit('error', error);
  };

  side.pipes.push(destination);
  const ended = options?.end !== false && !destination._isStdio ? () => destination.end() : part;
  if (side.endEmitted) nextTick(ended);
  else listen(source, 'end', ended, 'once');
  listen(destination, 'unpipe', parted);
  listen(source, 'data', (/** @type {unknown} */ chunk) => {
    try {
      if (destination.write(chunk) === false) wait();
    } catch (error) {
      if (!require('../hosts/profile.js').nodeStreams?.catchesInPipe) throw error;
      destination.destroy(error);
    }
  });
  listen(destination, 'error', failed, 'prependListener');
  listen(destination, 'close', part, 'once');
  listen(destination, 'finish', part, 'once');
  destination.emit('pipe', source);
  if (destination.writableNeedDrain) wait();
  else if (!side.flowing) source.resume();
  return destination;
}

/** @type {(source: any, destination?: unknown) => unknown} */
function unpipe(source, destination) {
  const { pipes } = source._readableState;
  const index = destination ? pipes.indexOf(destination) : 0;
  const leaving = index < 0 ? [] : pipes.splice(index, destination ? 1 : pipes.length);
  if (leaving.length && !pipes.length) source.pause();
  for (const each of leaving) each.emit('unpipe', source, { hasUnpiped: false });
  return source;
}

module.exports = { pipe, unpipe };
