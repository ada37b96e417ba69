// https://nodejs.org/docs/latest-v20.x/api/stream.html#class-streamreadable

const { nodeStreams: traits } = require('../hosts/profile.js');
const { nextTick } = require('../node/async-context.js');
const { Stream, addAbortSignal, defineMembers, fail, inherit, lifetimeMembers, setUp } = require('./base.js');
const { streamError } = require('./errors.js');
const { ReadSide } = require('./read-side.js');

/** @type {any} */
const emitter = Stream.prototype;

/** @type {(stream: any, options: any) => void} */
function addReadSide(stream, options) {
  stream._readableState = new ReadSide(stream, options);
  if (options.encoding) members.setEncoding.call(stream, options.encoding);
}

/** @this {any} @param {any} [options] @returns {any} */
function Readable(options) {
  if (!(this instanceof Readable)) return Reflect.construct(Readable, [options]);
  addReadSide(this, options ?? {});
  setUp(this, options ?? {}, ['read']);
}
inherit(Readable, Stream);

/** @type {(stream: any) => InstanceType<typeof ReadSide>} */
const sideOf = (stream) => stream._readableState;

/** @type {(stream: unknown, chunk: any, encoding: string | undefined, atFront: boolean) => boolean} */
function add(stream, chunk, encoding, atFront) {
  const side = sideOf(stream);
  const { decoder, objectMode, defaultEncoding } = side;
  const isDecoded = typeof chunk === 'string' && (encoding ?? defaultEncoding) === decoder?.encoding;
  if (objectMode && decoder && !atFront && chunk instanceof Uint8Array)
    return side.add(decoder.write(chunk), false);
  if (chunk === null || chunk === undefined || objectMode || isDecoded) return side.add(chunk, atFront);
  let bytes;
  try {
    bytes = require('./chunks.js').toBuffer(chunk, encoding || defaultEncoding);
  } catch (error) {
    fail(stream, error);
    return false;
  }
  if (!decoder) return side.add(bytes, atFront);
  // The decoder may hold the end of the last chunk, which these bytes don't continue.
  return side.add(atFront ? bytes.toString(decoder.encoding) : decoder.write(bytes), atFront);
}

/** @param {any} stream After it has lost a `readable` listener. */
function reviewListeners(stream) {
  const side = sideOf(stream);
  side.readableListening = stream.listenerCount('readable') > 0;
  if (side.resumeScheduled && side.paused === false) side.flowing = true;
  else if (stream.listenerCount('data')) stream.resume();
  else if (!side.readableListening) side.flowing = null;
}

/** @type {ThisType<any> & Record<string | symbol, any>} */
const members = {
  /** @param {unknown} chunk @param {string} [encoding] */
  push(chunk, encoding) {
    return add(this, chunk, encoding, false);
  },
  /** @param {unknown} chunk @param {string} [encoding] */
  unshift(chunk, encoding) {
    return add(this, chunk, encoding, true);
  },
  /** @param {number} [size] */
  read(size) {
    return sideOf(this).read(Math.trunc(size ?? NaN));
  },
  _read() {
    throw streamError('ERR_METHOD_NOT_IMPLEMENTED', '_read');
  },
  /** @param {string} encoding */
  setEncoding(encoding) {
    const side = sideOf(this);
    const decoder = (side.decoder = new (require('../node/string-decoder.js').StringDecoder)(encoding));
    const text = side.buffer.map((chunk) => decoder.write(chunk)).join('');
    side.buffer = text ? [text] : [];
    side.length = text.length;
    return this;
  },
  pause() {
    const side = sideOf(this);
    if (side.destroyed && traits?.ignoresDestroyed) return this;
    const wasFlowing = side.flowing !== false;
    side.flowing = false;
    if (wasFlowing) this.emit('pause');
    side.paused = true;
    return this;
  },
  resume() {
    const side = sideOf(this);
    if (side.destroyed && traits?.ignoresDestroyed) return this;
    if (!side.flowing) {
      side.flowing = !side.readableListening;
      side.resumeSoon();
    }
    side.paused = false;
    return this;
  },
  isPaused() {
    return !!sideOf(this).paused || sideOf(this).flowing === false;
  },
  /** @param {string} name @param {Function} listener */
  on(name, listener) {
    emitter.on.call(this, name, listener);
    const side = sideOf(this);
    if (name === 'data') {
      side.readableListening ||= this.listenerCount('readable') > 0;
      if (side.flowing !== false) this.resume();
    } else if (name === 'readable' && !side.endEmitted && !side.readableListening) {
      side.readableListening = side.needReadable = true;
      side.flowing = side.emittedReadable = false;
      if (side.length || side.owesReadable) side.announceReadable();
      else if (!side.reading) nextTick(() => this.read(0));
    }
    return this;
  },
  /** @param {string} name @param {Function} listener */
  removeListener(name, listener) {
    emitter.removeListener.call(this, name, listener);
    if (name === 'readable') nextTick(reviewListeners, this);
    return this;
  },
  /** @param {unknown} destination @param {any} [options] */
  pipe(destination, options) {
    return require('./pipe.js').pipe(this, destination, options);
  },
  /** @param {unknown} [destination] */
  unpipe(destination) {
    return require('./pipe.js').unpipe(this, destination);
  },
  /** @param {unknown} old */
  wrap(old) {
    return require('./legacy.js').wrap(this, old);
  },
  /** @param {unknown} next @param {any} [options] */
  compose(next, options) {
    const composed = require('./compose.js').compose(this, next);
    return options?.signal ? addAbortSignal(options.signal, composed) : composed;
  },
  /** @param {any} [options] */
  iterator(options) {
    return require('./iterate.js').iterate(this, options);
  },
  [Symbol.asyncIterator]() {
    return require('./iterate.js').iterate(this);
  },
  get readable() {
    const side = sideOf(this);
    return !!side && !side.destroyed && !side.errorEmitted && !side.endEmitted;
  },
  set readable(_) {},
  get readableAborted() {
    const { destroyed, errored, endEmitted } = sideOf(this);
    return !!(destroyed || errored) && !endEmitted;
  },
  get readableEncoding() {
    return sideOf(this).encoding;
  },
};
for (const name of 'drop every filter find flatMap forEach map reduce some take toArray'.split(' ')) {
  /** @this {any} @param {unknown[]} args */
  members[name] = function (...args) {
    return require('./operators.js').operators[name](this, ...args);
  };
}
defineMembers(Readable, lifetimeMembers);
defineMembers(Readable, members);
defineMembers(Readable, { addListener: members.on, off: members.removeListener });

const FIELDS = {
  Buffer: 'buffer',
  DidRead: 'dataEmitted',
  Ended: 'endEmitted',
  Flowing: 'flowing',
  HighWaterMark: 'highWaterMark',
  Length: 'length',
  ObjectMode: 'objectMode',
};
for (const [name, field] of Object.entries(FIELDS)) {
  Object.defineProperty(Readable.prototype, `readable${name}`, {
    configurable: true,
    get() {
      return this._readableState?.[field];
    },
  });
}

module.exports = { Readable, addReadSide };
