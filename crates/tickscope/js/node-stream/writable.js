// https://nodejs.org/docs/latest-v20.x/api/stream.html#class-streamwritable

const { nextTick } = require('../node/async-context.js');
const {
  Stream,
  checkEncoding,
  defineMembers,
  destroy,
  fail,
  inherit,
  lifetimeMembers,
  setUp,
} = require('./base.js');
const { streamError } = require('./errors.js');
const { WriteSide } = require('./write-side.js');

/** @typedef {import('./base.js').Callback} Callback */

const WRITE_METHODS = ['write', 'writev', 'final'];

/** @this {any} @param {any} [options] @returns {any} */
function Writable(options) {
  if (!(this instanceof Writable)) return Reflect.construct(Writable, [options]);
  /** @type {any} */ (this)._writableState = new WriteSide(this, options ?? {});
  setUp(this, options ?? {}, WRITE_METHODS);
}
inherit(Writable, Stream);
// A duplex stream inherits from Readable alone.
Object.defineProperty(Writable, Symbol.hasInstance, {
  /** @param {any} value */
  value(value) {
    return (
      Object.prototype.isPrototypeOf.call(this.prototype, value) ||
      (this === Writable && value?._writableState instanceof WriteSide)
    );
  },
});

/** @type {(stream: any) => InstanceType<typeof WriteSide>} */
const sideOf = (stream) => stream._writableState;

/** @type {(stream: unknown, chunk: unknown, encoding: any, callback?: Callback) => boolean | Error} */
function write(stream, chunk, encoding, callback) {
  const side = sideOf(stream);
  if (chunk === null) throw streamError('ERR_STREAM_NULL_VALUES');
  if (!side.objectMode)
    encoding = encoding === 'buffer' ? encoding : checkEncoding(encoding || side.defaultEncoding);
  if (!side.objectMode && (side.decodeStrings || typeof chunk !== 'string'))
    [chunk, encoding] = [require('./chunks.js').toBuffer(chunk, encoding), 'buffer'];
  if (!side.ending && !side.destroyed) return side.add({ chunk, encoding, callback });
  const error = side.ending
    ? streamError('ERR_STREAM_WRITE_AFTER_END')
    : streamError('ERR_STREAM_DESTROYED', 'write');
  nextTick(() => callback?.(error));
  fail(stream, error, true);
  return error;
}

/** @type {(args: any[]) => [chunk: unknown, encoding: unknown, callback: Callback | undefined]} */
function toArguments(args) {
  const at = args.findIndex((it) => typeof it === 'function');
  const [chunk, encoding] = at < 0 ? args : args.slice(0, at);
  return [chunk, encoding, args[at]];
}

/** @type {ThisType<any> & Record<string, any>} */
const writeMembers = {
  /** @param {unknown} chunk @param {unknown[]} rest */
  write(chunk, ...rest) {
    const [, encoding, callback] = toArguments([null, ...rest]);
    return write(this, chunk, encoding, callback) === true;
  },
  /** @param {unknown[]} args */
  end(...args) {
    const side = sideOf(this);
    const [chunk = null, encoding, callback] = toArguments(args);
    const result = chunk !== null && write(this, chunk, encoding);
    let error = result instanceof Error ? result : undefined;
    if (side.corked) {
      side.corked = 1;
      this.uncork();
    }
    if (!error && !side.ending && !side.errored) {
      side.ending = true;
      side.finishIfDone(true);
      side.ended = true;
    } else if (side.finished || side.destroyed) {
      error ??= streamError(side.finished ? 'ERR_STREAM_ALREADY_FINISHED' : 'ERR_STREAM_DESTROYED', 'end');
    }
    if (callback && (error || side.errored)) nextTick(callback, error ?? side.errored);
    else if (callback) side.onFinished.push(callback);
    return this;
  },
  cork() {
    sideOf(this).corked++;
  },
  uncork() {
    const side = sideOf(this);
    side.corked = Math.max(0, side.corked - 1);
    side.flush();
  },
  /** @param {string} encoding */
  setDefaultEncoding(encoding) {
    sideOf(this).defaultEncoding = checkEncoding(encoding).toLowerCase();
    return this;
  },
  /** @param {unknown} [error] @param {Callback} [callback] */
  destroy(error, callback) {
    const side = sideOf(this);
    if (!side.destroyed && (side.buffered.length || side.onFinished.length)) nextTick(() => side.discard());
    return destroy.call(this, error, callback);
  },
  /** @param {unknown} chunk @param {string} encoding @param {Callback} callback */
  _write(chunk, encoding, callback) {
    if (!this._writev) throw streamError('ERR_METHOD_NOT_IMPLEMENTED', '_write');
    this._writev([{ chunk, encoding }], callback);
  },
  get writable() {
    const side = sideOf(this);
    return !!side && !side.destroyed && !side.errored && !side.ending;
  },
  set writable(_) {},
  get writableBuffer() {
    return sideOf(this)?.getBuffer();
  },
  get writableNeedDrain() {
    const side = sideOf(this);
    return !!side && side.needDrain && !side.destroyed && !side.ending;
  },
  get writableAborted() {
    const { destroyed, errored, finished } = sideOf(this);
    return !!(destroyed || errored) && !finished;
  },
};
const FIELDS = {
  Corked: 'corked',
  Ended: 'ending',
  Finished: 'finished',
  HighWaterMark: 'highWaterMark',
  Length: 'length',
  ObjectMode: 'objectMode',
};
for (const [name, field] of Object.entries(FIELDS)) {
  Object.defineProperty(writeMembers, `writable${name}`, {
    configurable: true,
    get() {
      return this._writableState?.[field];
    },
  });
}
defineMembers(Writable, lifetimeMembers);
defineMembers(Writable, writeMembers);
defineMembers(Writable, {
  pipe() {
    fail(this, streamError('ERR_STREAM_CANNOT_PIPE'));
  },
});

module.exports = { WRITE_METHODS, Writable, writeMembers };
