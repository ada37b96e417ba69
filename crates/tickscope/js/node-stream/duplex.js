// https://nodejs.org/docs/latest-v20.x/api/stream.html#duplex-and-transform-streams

const { nextTick } = require('../node/async-context.js');
const { defineMembers, inherit, setUp } = require('./base.js');
const { streamError } = require('./errors.js');
const { Readable, addReadSide } = require('./readable.js');
const { WRITE_METHODS, writeMembers } = require('./writable.js');
const { WriteSide } = require('./write-side.js');

/** @typedef {import('./base.js').Callback} Callback */

/** @type {(stream: any, options: any, methods: string[]) => void} */
function setUpDuplex(stream, options, methods) {
  addReadSide(stream, options);
  stream._writableState = new WriteSide(stream, options);
  stream.allowHalfOpen = options.allowHalfOpen !== false;
  if (options.readable === false)
    Object.assign(stream._readableState, { readable: false, ended: true, endEmitted: true });
  if (options.writable === false)
    Object.assign(stream._writableState, { writable: false, ending: true, ended: true, finished: true });
  setUp(stream, options, ['read', ...WRITE_METHODS, ...methods]);
}

/** @this {any} @param {any} [options] @returns {any} */
function Duplex(options) {
  if (!(this instanceof Duplex)) return Reflect.construct(Duplex, [options]);
  setUpDuplex(this, options ?? {}, []);
}
inherit(Duplex, Readable);
defineMembers(Duplex, writeMembers);

/** @type {WeakMap<object, Callback>} The write of each transform stream that waits for its output to be read. */
const heldWrites = new WeakMap();

/** @this {any} @param {Callback} callback */
function final(callback) {
  /** @type {Callback} */
  const flushed = (error, chunk = null) => {
    if (error) return callback(error);
    if (chunk !== null) this.push(chunk);
    this.push(null);
    callback();
  };
  if (this._flush && !this.destroyed) this._flush(flushed);
  else flushed();
}

/** @this {any} @param {any} [options] @returns {any} */
function Transform(options) {
  if (!(this instanceof Transform)) return Reflect.construct(Transform, [options]);
  /** @type {any} */
  const stream = this;
  setUpDuplex(stream, options ?? {}, ['transform', 'flush']);
  stream._readableState.sync = false;
  stream.on(
    'prefinish',
    () => stream._final === final || final.call(stream, (error) => error && stream.destroy(error)),
  );
}
inherit(Transform, Duplex);

/** @type {ThisType<any> & Record<string, unknown>} */
const transformMembers = {
  _final: final,
  _transform() {
    throw streamError('ERR_METHOD_NOT_IMPLEMENTED', '_transform');
  },
  /** @param {unknown} chunk @param {string} encoding @param {Callback} callback */
  _write(chunk, encoding, callback) {
    const output = this._readableState;
    const before = output.length;
    this._transform(chunk, encoding, (/** @type {unknown} */ error, result = null) => {
      if (error) return callback(error);
      if (result !== null) this.push(result);
      const isFull = output.length !== before && output.length >= output.highWaterMark;
      if (output.ended) nextTick(callback);
      else if (isFull && !this._writableState.ended) heldWrites.set(this, callback);
      else callback();
    });
  },
  _read() {
    const callback = heldWrites.get(this);
    heldWrites.delete(this);
    callback?.();
  },
};
defineMembers(Transform, transformMembers);

/** @this {any} @param {any} [options] @returns {any} */
function PassThrough(options) {
  if (!(this instanceof PassThrough)) return Reflect.construct(PassThrough, [options]);
  Transform.call(this, options);
}
inherit(PassThrough, Transform);
defineMembers(PassThrough, {
  /** @type {(chunk: unknown, encoding: string, callback: Callback) => void} */
  _transform: (chunk, _, callback) => callback(null, chunk),
});

module.exports = { Duplex, PassThrough, Transform };
