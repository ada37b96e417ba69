// Streams from before Node 0.10, which only emit events: their `pipe`, and `wrap`, which makes a readable stream of one.

const { fail } = require('./base.js');

/** @type {(source: any, destination: any, options?: { end?: boolean }) => any} */
function pipe(source, destination, options) {
  const ends = !destination._isStdio && options?.end !== false;
  /** @type {(method?: string) => () => void} */
  const finish = (method) => () => {
    stop();
    if (ends && method) destination[method]?.();
  };
  /** @this {any} @param {unknown} error */
  function onError(error) {
    stop();
    if (this.listenerCount('error') === 0) this.emit('error', error);
  }
  /** @type {[emitter: any, event: string, listener: Function][]} */
  const listeners = [
    [
      source,
      'data',
      (/** @type {unknown} */ chunk) =>
        destination.writable && destination.write(chunk) === false && source.pause?.(),
    ],
    [destination, 'drain', () => source.readable && source.resume?.()],
    [source, 'end', finish('end')],
    [source, 'close', finish('destroy')],
    [destination, 'close', finish()],
    [source, 'error', onError],
    [destination, 'error', onError],
  ];
  const stop = () =>
    listeners.forEach(([emitter, event, listener]) => emitter.removeListener(event, listener));
  for (const [emitter, event, listener] of listeners)
    emitter[event === 'error' && emitter.prependListener ? 'prependListener' : 'on'](event, listener);
  destination.emit('pipe', source);
  return destination;
}

/** @type {(stream: any, old: any) => any} */
function wrap(stream, old) {
  let isPaused = false;
  old.on('data', (/** @type {unknown} */ chunk) => {
    if (stream.push(chunk) || !old.pause) return;
    isPaused = true;
    old.pause();
  });
  old.on('end', () => stream.push(null));
  old.on('error', (/** @type {unknown} */ error) => fail(stream, error));
  for (const event of ['close', 'destroy']) old.on(event, () => stream.destroy());
  stream._read = () => {
    if (!isPaused) return;
    isPaused = false;
    old.resume?.();
  };
  for (const name of Object.keys(old))
    if (stream[name] === undefined && typeof old[name] === 'function') stream[name] = old[name].bind(old);
  return stream;
}

module.exports = { pipe, wrap };
