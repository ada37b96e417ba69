const loop = require('native:loop');
const { streams } = require('../hosts/profile.js');
const { Source } = require('./stream-source.js');

/**
 * https://streams.spec.whatwg.org/#abstract-opdef-readablestreamdefaulttee
 * @param {InstanceType<typeof Source>} source
 * @param {(chunk: any) => unknown} [copy] Makes the second branch's chunk.
 */
function tee(source, copy = (chunk) => chunk) {
  const closed = source.lock().promise;
  const branches = [new Source(), new Source()];
  /** @type {unknown[]} */
  const reasons = [];
  const canceled = Promise.withResolvers();
  let reading = false;
  let readAgain = false;

  const areBothCanceled = () => 0 in reasons && 1 in reasons;
  const settle = () => areBothCanceled() || canceled.resolve(undefined);
  const close = () => {
    for (const branch of branches) branch.close();
    settle();
  };
  const pull = () => {
    readAgain = reading;
    if (reading) return;
    reading = true;
    source.read({
      chunk: (value) =>
        loop.queueMicrotask('tee a stream', () => {
          readAgain = false;
          branches[0].enqueue(value);
          branches[1].enqueue(copy(value));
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
      if (areBothCanceled()) canceled.resolve(source.cancel(reasons));
      return canceled.promise;
    };
    branch.start({ pull, cancel });
  });
  closed.catch((reason) => {
    for (const branch of branches) branch.error(reason);
    settle();
  });
  return branches;
}

module.exports = { tee };
