// https://nodejs.org/docs/latest-v20.x/api/stream.html#streamreadablefromiterable-options

const { nextTick } = require('../node/async-context.js');
const { wrongType } = require('../node/errors.js');
const { streamError } = require('./errors.js');
const { Readable } = require('./readable.js');

/** @type {(iterator: any, error: unknown) => Promise<void>} */
async function close(iterator, error) {
  for (const [name, argument] of error ? [['throw', error], ['return']] : [['return']]) {
    if (typeof iterator[`${name}`] !== 'function') continue;
    const { value, done } = await iterator[`${name}`](argument);
    await value;
    if (done) return;
  }
}

/** @type {(iterable: any, options?: object) => any} */
function from(iterable, options) {
  if (typeof iterable === 'string' || iterable instanceof Uint8Array) {
    const whole = Readable({
      objectMode: true,
      ...options,
      read: () => [iterable, null].forEach((it) => whole.push(it)),
    });
    return whole;
  }
  const isAsync = !!iterable?.[Symbol.asyncIterator];
  if (!isAsync && !iterable?.[Symbol.iterator])
    throw wrongType('iterable', 'an instance of Iterable', iterable);
  const iterator = iterable[isAsync ? Symbol.asyncIterator : Symbol.iterator]();
  let pumping = false;

  // It awaits only what it must, so that the values of an array take no microtask.
  async function pump() {
    if (pumping) return;
    pumping = true;
    try {
      for (let hasRoom = true; hasRoom;) {
        const { value, done } = isAsync ? await iterator.next() : iterator.next();
        if (done) return void stream.push(null);
        const chunk = !isAsync && typeof value?.then === 'function' ? await value : value;
        if (chunk === null) throw streamError('ERR_STREAM_NULL_VALUES');
        hasRoom = stream.push(chunk);
      }
      pumping = false;
    } catch (error) {
      stream.destroy(error);
    }
  }
  /** @type {(error: unknown, callback: Function) => void} */
  const destroy = (error, callback) =>
    void close(iterator, error).then(
      () => nextTick(callback, error),
      (other) => nextTick(callback, other || error),
    );
  const stream = Readable({ objectMode: true, highWaterMark: 1, ...options, read: pump, destroy });
  return stream;
}

module.exports = { from };
