// https://nodejs.org/docs/latest-v20.x/api/fs.html#class-fsreadstream

const { defineMembers, fail, inherit } = require('../node-stream/base.js');
const { streamError } = require('../node-stream/errors.js');
const { Readable, Writable } = /** @type {any} */ (require('../node-stream/stream.js'));
const { Buffer } = require('../node/buffer.js');
const { toPath } = require('./file-errors.js');

/** @typedef {import('../node-stream/base.js').Callback} Callback */

const READ_SIZE = 64 * 1024;

/** @type {WeakMap<object, (() => void)[]>} For a stream with a call under way: what waits for that. */
const busy = new WeakMap();

/** @type {(stream: object, callback: Callback) => Callback} */
function whileBusy(stream, callback) {
  /** @type {(() => void)[]} */
  const waiting = [];
  busy.set(stream, waiting);
  return (error, size) => {
    busy.delete(stream);
    callback(error, size);
    for (const steps of waiting) steps();
  };
}

/** @type {(stream: any, path: unknown, options: any, flags: string) => any} */
function describe(stream, path, options, flags) {
  const given = typeof options === 'string' ? { encoding: options } : { ...options };
  stream.fd = given.fd?.fd ?? given.fd ?? null;
  if (stream.fd === null) Object.assign(stream, { path: toPath(path), flags: given.flags ?? flags });
  stream.pos = given.start;
  return { ...given, autoDestroy: given.autoClose !== false };
}

/** @param {any} fs Its functions are looked up at each call, as packages that patch them expect. */
function streamsOf(fs) {
  /** @type {ThisType<any> & Record<string, unknown>} */
  const shared = {
    /** @param {Callback} callback */
    _construct(callback) {
      if (this.fd !== null) return callback();
      fs.open(this.path, this.flags, (/** @type {unknown} */ error, /** @type {number} */ fd) => {
        if (error) return callback(error);
        this.fd = fd;
        callback();
        this.emit('open', fd);
        this.emit('ready');
      });
    },
    /** @param {unknown} error @param {Callback} callback */
    _destroy(error, callback) {
      const waiting = busy.get(this);
      if (waiting) return void waiting.push(() => this._destroy(error, callback));
      if (this.fd === null) return callback(error);
      fs.close(this.fd, (/** @type {unknown} */ other) => callback(other ?? error));
      this.fd = null;
    },
    /** @param {Callback} [callback] */
    close(callback) {
      if (callback) this.once('close', callback);
      if (this._writableState) this.end();
      else this.destroy();
    },
    get pending() {
      return this.fd === null;
    },
  };

  /** @this {any} @param {unknown} path @param {any} [options] */
  function ReadStream(path, options) {
    const given = describe(this, path, options, 'r');
    this.end = given.end ?? Infinity;
    this.bytesRead = 0;
    Readable.call(this, { highWaterMark: READ_SIZE, ...given });
  }
  /** @type {ThisType<any> & Record<string, unknown>} */
  const reading = {
    /** @param {number} most */
    _read(most) {
      const length = Math.min(most, this.end + 1 - (this.pos ?? this.bytesRead));
      if (length <= 0) return void this.push(null);
      const buffer = Buffer.alloc(length);
      const done = whileBusy(this, (error, size) => {
        if (this.destroyed || error) return fail(this, error);
        this.bytesRead += size;
        if (this.pos !== undefined) this.pos += size;
        this.push(size ? buffer.subarray(0, size) : null);
      });
      fs.read(this.fd, buffer, 0, length, this.pos, done);
    },
  };

  /** @this {any} @param {unknown} path @param {any} [options] */
  function WriteStream(path, options) {
    const given = describe(this, path, options, 'w');
    this.bytesWritten = 0;
    Writable.call(this, { ...given, defaultEncoding: given.encoding, decodeStrings: true });
  }
  /** @type {ThisType<any> & Record<string, unknown>} */
  const writing = {
    /** @param {{ chunk: Uint8Array }[]} writes @param {Callback} callback */
    _writev(writes, callback) {
      const bytes = Buffer.concat(writes.map(({ chunk }) => chunk));
      const done = whileBusy(this, (error, size) => {
        if (this.destroyed || error) return callback(error ?? streamError('ERR_STREAM_DESTROYED', 'write'));
        this.bytesWritten += size;
        callback();
      });
      fs.write(this.fd, bytes, 0, bytes.length, this.pos, done);
      if (this.pos !== undefined) this.pos += bytes.length;
    },
  };

  for (const [type, parent, own] of [
    [ReadStream, Readable, reading],
    [WriteStream, Writable, writing],
  ]) {
    inherit(type, parent);
    defineMembers(type, shared);
    defineMembers(type, own);
  }
  return { ReadStream, WriteStream };
}

module.exports = { streamsOf };
