// https://nodejs.org/docs/latest-v20.x/api/zlib.html
// DEVIATION: compressed bytes may differ from zlib's, as they do between its versions.
// UNSUPPORTED: dictionaries, and compressing with Brotli.

const { createCodec, transform } = require('native:web');
const { nextTick } = require('../node/async-context.js');
const { Buffer, asBuffer } = require('../node/buffer.js');
const { toBytes } = require('../node/encodings.js');
const { checkInteger, checkType, codedError, unsupplied } = require('../node/errors.js');
const { submit } = require('../node/thread-pool.js');
const { defineMembers, inherit } = require('../node-stream/base.js');
const { Transform } = require('../node-stream/duplex.js');

/** @typedef {import('../node-stream/base.js').Callback} Callback */
/** @typedef {import('native:web').CompressionFormat | 'either'} Format 'either' is gzip or deflate, by the first byte. */

const [NO_FLUSH, FINISH] = [0, 4];
const GZIP_MAGIC = 0x1f;
/** A write of this asks for a flush, in its turn. */
const FLUSH = Buffer.alloc(0);

/** @type {Record<string, [Format, compresses: boolean]>} */
const KINDS = {
  Gzip: ['gzip', true],
  Deflate: ['deflate', true],
  DeflateRaw: ['deflate-raw', true],
  Gunzip: ['padded-gzip', false],
  Inflate: ['deflate', false],
  InflateRaw: ['deflate-raw', false],
  Unzip: ['either', false],
  BrotliDecompress: ['brotli', false],
};

/** @type {(kind: string, options: any) => (bytes: Uint8Array, flush: import('native:web').Flush) => any} */
function coderFor(kind, { level = -1, dictionary, finishFlush = FINISH, maxOutputLength = Infinity } = {}) {
  if (dictionary) throw unsupplied("zlib's dictionaries");
  checkInteger(level, 'options.level', -1, 9);
  const [format, compresses] = KINDS[kind];
  /** @type {object | undefined} */
  let codec;
  return (bytes, flush) => {
    const known = format === 'either' ? (bytes[0] === GZIP_MAGIC ? 'padded-gzip' : 'deflate') : format;
    codec ??= createCodec(known, compresses, level < 0 ? undefined : level);
    const isLenient = !compresses && (flush !== 'finish' || finishFlush !== FINISH);
    let output;
    try {
      output = asBuffer(transform(codec, bytes, isLenient ? 'sync' : flush));
    } catch (/** @type {any} */ error) {
      const [errno, code] = error instanceof RangeError ? [-5, 'Z_BUF_ERROR'] : [-3, 'Z_DATA_ERROR'];
      throw Object.assign(new Error(error.message.replace('invalid gzip header', 'incorrect header check')), {
        errno,
        code,
      });
    }
    if (output.length <= maxOutputLength) return output;
    throw codedError(
      RangeError,
      'ERR_BUFFER_TOO_LARGE',
      `Cannot create a Buffer larger than ${maxOutputLength} bytes`,
    );
  };
}

/** @this {any} @param {string} kind @param {any} options */
function ZlibBase(kind, options) {
  Transform.call(this, { ...options, flush: undefined, encoding: null, objectMode: false });
  Object.assign(this, { bytesWritten: 0, _kind: kind, _options: options, _code: coderFor(kind, options) });
}
inherit(ZlibBase, Transform);

/** @type {(stream: any, bytes: Uint8Array, flush: import('native:web').Flush, callback: Callback) => void} */
function work(stream, bytes, flush, callback) {
  submit(`zlib.${stream._kind}`, () => {
    if (stream.destroyed) return callback();
    let output;
    try {
      output = stream._code(bytes, flush);
    } catch (error) {
      return stream.destroy(error);
    }
    stream.bytesWritten += bytes.length;
    return callback(null, output.length > 0 ? output : null);
  });
}

/** @type {ThisType<any> & Record<string, any>} */
const members = {
  /** @param {Uint8Array} chunk @param {string} _ @param {Callback} callback */
  _transform(chunk, _, callback) {
    work(
      this,
      chunk,
      chunk === FLUSH || (this._options?.flush ?? NO_FLUSH) !== NO_FLUSH ? 'sync' : 'none',
      callback,
    );
  },
  /** @param {Callback} callback */
  _flush(callback) {
    if (this.bytesWritten === 0 && !KINDS[this._kind][1]) callback();
    else work(this, FLUSH, 'finish', callback);
  },
  /** @param {unknown[]} args A kind of flush, and a callback. */
  flush(...args) {
    const callback = args.find((it) => typeof it === 'function');
    if (!this.writableEnded) this.write(FLUSH, callback);
    else if (callback && this.writableFinished) nextTick(callback);
    else if (callback) this.once('end', callback);
  },
  reset() {
    this._code = coderFor(this._kind, this._options);
  },
  /** @param {Function} [callback] */
  close(callback) {
    if (callback) require('../node-stream/finished.js').finished(this, callback);
    this.destroy();
  },
};
defineMembers(ZlibBase, members);

/** @type {Record<string, unknown>} */
const zlib = {};
for (const kind of Object.keys(KINDS)) {
  /** @this {any} @param {unknown} [options] @returns {any} */
  const Coder = function (options) {
    return this instanceof Coder ? ZlibBase.call(this, kind, options) : Reflect.construct(Coder, [options]);
  };
  inherit(Object.defineProperty(Coder, 'name', { value: kind }), ZlibBase);
  /** @type {(data: unknown, options?: unknown) => unknown} */
  const atOnce = (data, options) => coderFor(kind, options)(toBytes(data, 'buffer'), 'finish');
  /** @type {(data: unknown, options: any, callback?: any) => void} */
  const inThreadPool = (data, options, callback) => {
    if (typeof options === 'function') [options, callback] = [undefined, options];
    checkType(callback, 'function', 'callback');
    const [code, bytes] = [coderFor(kind, options), toBytes(data, 'buffer')];
    submit(`zlib.${kind}`, () => {
      let output;
      try {
        output = code(bytes, 'finish');
      } catch (error) {
        return nextTick(callback, error);
      }
      return nextTick(callback, null, output);
    });
  };
  const name = kind[0].toLowerCase() + kind.slice(1);
  zlib[`create${kind}`] = (/** @type {unknown} */ options) => Coder(options);
  Object.assign(zlib, { [kind]: Coder, [name]: inThreadPool, [`${name}Sync`]: atOnce });
}

module.exports = zlib;
