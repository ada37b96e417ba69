// What both sides of a Node stream share: their lifetime, from `_construct` to `close`.
// Node documents no ticks. Those in this folder are measured by `js-fixtures/node-streams/`.

const { nodeStreams: traits } = require('../hosts/profile.js');
const { nextTick } = require('../node/async-context.js');
const { EventEmitter } = require('../node/emitter.js');
const { AbortError, wrongValue } = require('../node/errors.js');
const { streamError } = require('./errors.js');

/** @typedef {(error?: any, value?: any) => void} Callback */

const defaultMarks = { objects: 16, bytes: traits?.highWaterMark ?? 16384 };

/** @this {any} @param {any} [options] A function, not a class: packages inherit from it with `Stream.call(this)`. */
function Stream(options) {
  EventEmitter.call(this, options);
}

/** @type {(child: Function, parent: Function) => void} */
function inherit(child, parent) {
  Object.setPrototypeOf(child.prototype, parent.prototype);
  Object.setPrototypeOf(child, parent);
}
inherit(Stream, EventEmitter);

/** @param {unknown} destination @param {any} [options] */
Stream.prototype.pipe = function (destination, options) {
  return require('./legacy.js').pipe(this, destination, options);
};

/** @param {any} encoding */
function checkEncoding(encoding) {
  if (encoding !== 'utf8') require('../node/encodings.js').canonical(encoding);
  return encoding;
}

/** @type {(stream: any) => boolean} */
const isDuplex = (stream) => typeof stream.read === 'function' && typeof stream.cork === 'function';

/** Its fields have Node's names, since packages read `_readableState` and `_writableState`. */
class Side {
  length = 0;
  sync = true;
  constructed = true;
  destroyed = false;
  closed = false;
  closeEmitted = false;
  errorEmitted = false;
  /** @type {unknown} */
  errored = null;

  /** @param {any} options @param {'readable' | 'writable'} name @param {boolean} isOfDuplex */
  constructor(options, name, isOfDuplex) {
    this.objectMode = !!(options.objectMode || (isOfDuplex && options[`${name}ObjectMode`]));
    const key =
      (options.highWaterMark ?? null) === null && isOfDuplex ? `${name}HighWaterMark` : 'highWaterMark';
    /** @type {number} */
    this.highWaterMark = options[key] ?? defaultMarks[this.objectMode ? 'objects' : 'bytes'];
    if (!Number.isInteger(this.highWaterMark) || this.highWaterMark < 0)
      throw wrongValue(`options.${key}`, this.highWaterMark);
    this.emitClose = options.emitClose !== false;
    this.autoDestroy = options.autoDestroy !== false;
    /** @type {string} */
    this.defaultEncoding = checkEncoding(options.defaultEncoding ?? 'utf8');
  }

  get hasRoom() {
    return this.length < this.highWaterMark || this.length === 0;
  }
  /** @param {any} chunk @returns {number} */
  sizeOf(chunk) {
    return this.objectMode ? 1 : chunk.length;
  }
  onConstructed() {}
}

/** @type {(stream: any) => Side[]} */
const sidesOf = (stream) => [stream._readableState, stream._writableState].filter(Boolean);

/** @type {(stream: unknown, error: unknown) => void} */
function noteError(stream, error) {
  if (error) for (const side of sidesOf(stream)) side.errored ||= error;
}

/** @type {(stream: any, error: unknown) => void} */
function emitError(stream, error) {
  const sides = sidesOf(stream);
  if (sides.some((side) => side.errorEmitted)) return;
  for (const side of sides) side.errorEmitted = true;
  stream.emit('error', error);
}

/** @type {(stream: any, error: unknown, inNextTick?: boolean) => void} */
function fail(stream, error, inNextTick) {
  const sides = sidesOf(stream);
  if (sides.some((side) => side.destroyed)) return;
  if (sides.some((side) => side.autoDestroy)) return void stream.destroy(error);
  noteError(stream, error);
  if (inNextTick) nextTick(() => emitError(stream, error));
  else emitError(stream, error);
}

/** @type {WeakMap<object, Callback>} The destruction of each stream that is still in its `_construct`. */
const postponed = new WeakMap();

/** @this {any} @param {unknown} [error] @param {Callback} [callback] */
function destroy(error, callback) {
  const sides = sidesOf(this);
  if (sides.some((side) => side.destroyed)) {
    callback?.();
    return this;
  }
  noteError(this, error);
  for (const side of sides) side.destroyed = true;
  if (sides[0].constructed) release(this, error, callback);
  else postponed.set(this, (other) => release(this, other ?? error, callback));
  return this;
}

/** @type {(stream: any, reason: unknown, callback?: Callback) => void} */
function release(stream, reason, callback) {
  const sides = sidesOf(stream);
  /** @type {Callback} */
  const released = (error) => {
    if (sides[0].closed) return;
    noteError(stream, error);
    for (const side of sides) side.closed = true;
    callback?.(error);
    nextTick(() => {
      if (error) emitError(stream, error);
      for (const side of sides) side.closeEmitted = true;
      if (sides.some((side) => side.emitClose)) stream.emit('close');
    });
  };
  try {
    stream._destroy(reason || null, released);
  } catch (error) {
    released(error);
  }
}

/** @param {any} stream */
function construct(stream) {
  const sides = sidesOf(stream);
  /** @type {Callback} */
  const settle = (error) => {
    if (sides[0].constructed) return fail(stream, error ?? streamError('ERR_MULTIPLE_CALLBACK'));
    for (const side of sides) side.constructed = true;
    if (sides[0].destroyed) postponed.get(stream)?.(error);
    else if (error) fail(stream, error, true);
    else for (const side of sides) side.onConstructed();
  };
  for (const side of sides) side.constructed = false;
  nextTick(() => {
    try {
      stream._construct((/** @type {unknown} */ error) => nextTick(settle, error));
    } catch (error) {
      nextTick(settle, error);
    }
  });
}

/** @type {(signal: any, stream: any) => any} */
function addAbortSignal(signal, stream) {
  const abort = () => stream.destroy(new AbortError(signal));
  if (signal.aborted) abort();
  else signal.addEventListener('abort', abort, { once: true });
  return stream;
}

/**
 * The end of a constructor, once the stream has its sides.
 * @param {any} stream @param {any} options @param {string[]} methods Those that `options` may give.
 */
function setUp(stream, options, methods) {
  for (const name of [...methods, 'destroy', 'construct'])
    if (typeof options[name] === 'function') stream[`_${name}`] = options[name];
  Stream.call(stream, options);
  if (options.signal) addAbortSignal(options.signal, stream);
  if (typeof stream._construct === 'function') construct(stream);
}

/** @type {(type: Function, members: object) => void} As in Node, a copy of the prototype gets only the methods. */
function defineMembers(type, members) {
  const properties = Object.getOwnPropertyDescriptors(members);
  for (const property of Object.values(properties)) property.enumerable &&= !property.get;
  Object.defineProperties(type.prototype, properties);
}

/** @type {ThisType<any> & Record<string | symbol, unknown>} */
const lifetimeMembers = {
  destroy,
  _destroy: (/** @type {unknown} */ error, /** @type {Callback} */ callback) => callback(error),
  [Symbol.for('nodejs.rejection')](/** @type {unknown} */ error) {
    this.destroy(error);
  },
  get destroyed() {
    return sidesOf(this).some((side) => side.destroyed);
  },
  set destroyed(value) {
    for (const side of sidesOf(this)) side.destroyed = value;
  },
  get closed() {
    return sidesOf(this)[0]?.closed ?? false;
  },
  get errored() {
    return sidesOf(this)[0]?.errored ?? null;
  },
};

module.exports = {
  Side,
  Stream,
  addAbortSignal,
  checkEncoding,
  defaultMarks,
  defineMembers,
  destroy,
  fail,
  inherit,
  isDuplex,
  lifetimeMembers,
  noteError,
  setUp,
  sidesOf,
};
