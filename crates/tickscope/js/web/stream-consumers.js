// `for await` over a readable stream, and `tee`.

const loop = require('native:loop');
const { streams } = require('../hosts/profile.js');
const { later } = require('./later.js');
const { sourceOf, streamFrom } = require('./readable-stream.js');
const { Source } = require('./stream-source.js');

/** @typedef {import('./readable-stream.js').ReadableStream} Stream */

/** @type {(ticks: number, steps: () => void) => void} */
const after = (ticks, steps) => later('iterate a stream', { ticks }, steps);

/**
 * https://streams.spec.whatwg.org/#rs-asynciterator
 * @param {Stream} stream
 * @param {unknown} preventCancel
 */
function iterate(stream, preventCancel) {
  const reader = stream.getReader();
  const source = sourceOf(stream);
  let reads = 0;
  let finished = false;
  const finish = () => {
    finished = true;
    reader.releaseLock();
  };
  return {
    next: () =>
      new Promise((resolve, reject) => {
        const end = () => resolve({ value: undefined, done: true });
        if (finished) return end();
        const ticks = reads++ ? streams.iterator.next : streams.iterator.first;
        /** @param {() => void} settle */
        const endWith = (settle) =>
          after(streams.iterator.end, () => {
            finish();
            settle();
          });
        source.read({
          chunk: (value) => after(ticks, () => resolve({ value, done: false })),
          close: () => endWith(end),
          error: (reason) => endWith(() => reject(reason)),
        });
      }),
    /** @param {unknown} value */
    return: (value) =>
      new Promise((resolve, reject) => {
        const canceled = finished || preventCancel ? Promise.resolve() : reader.cancel(value);
        finish();
        canceled.then(() => after(streams.iterator.leave, () => resolve({ value, done: true })), reject);
      }),
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

/**
 * https://streams.spec.whatwg.org/#abstract-opdef-readablestreamdefaulttee
 * @param {Stream} stream
 */
function tee(stream) {
  const source = sourceOf(stream);
  const { closed } = stream.getReader();
  const branches = [new Source(), new Source()];
  /** @type {unknown[]} */
  const reasons = [];
  const canceled = Promise.withResolvers();
  let reading = false;
  let readAgain = false;

  const close = () => {
    for (const branch of branches) branch.close();
    canceled.resolve(undefined);
  };
  const pull = () => {
    readAgain = reading;
    if (reading) return;
    reading = true;
    source.read({
      chunk: (value) =>
        loop.queueMicrotask('tee a stream', () => {
          readAgain = false;
          for (const branch of branches) branch.enqueue(value);
          reading = false;
          if (readAgain) pull();
        }),
      close: () => (streams.teeClosesInNextTick ? loop.nextTick(close, []) : close()),
      error() {},
    });
  };
  branches.forEach((branch, index) => {
    /** @param {unknown} reason */
    const cancel = (reason) => {
      reasons[index] = reason;
      if (0 in reasons && 1 in reasons) canceled.resolve(source.cancel(reasons));
      return canceled.promise;
    };
    branch.start({ pull, cancel });
  });
  closed.catch((reason) => {
    for (const branch of branches) branch.error(reason);
    canceled.resolve(undefined);
  });
  return branches.map(streamFrom);
}

module.exports = { iterate, tee };
