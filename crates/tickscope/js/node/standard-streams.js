// `process.stdout` and its kin. They are pipes, not terminals.

const loop = require('native:loop');
const { nextTick } = require('./async-context.js');
const { EventEmitter } = require('./emitter.js');

/** @param {'stdout' | 'stderr'} name @param {number} fd A write is done at once, so there is never backpressure. */
function outputStream(name, fd) {
  /** @type {any} */
  const stream = Object.assign(new EventEmitter(), {
    fd,
    writable: true,
    _isStdio: true,
    /** @param {unknown} chunk @param {unknown[]} rest An encoding, a callback, or both. */
    write(chunk, ...rest) {
      if (typeof chunk === 'string') loop.write(name, chunk);
      else if (chunk instanceof Uint8Array) loop.write(name, require('./encodings.js').decode(chunk));
      else
        throw require('./errors.js').wrongType(
          'chunk',
          'of type string or an instance of Buffer, TypedArray, or DataView',
          chunk,
        );
      const callback = rest.at(-1);
      if (typeof callback === 'function') nextTick(callback);
      return true;
    },
    end(chunk = '') {
      stream.write(chunk, () => stream.emit('finish'));
      return stream;
    },
  });
  return stream;
}

module.exports = { outputStream };
