// https://nodejs.org/docs/latest-v20.x/api/buffer.html#class-buffer
// A function with enumerable members, not a class: packages call it, and copy them.
// DEVIATION: each buffer has an ArrayBuffer of its own, where Node's small ones share a pool.

const { kindOf } = require('native:inspect');
const { compareBytes } = require('native:node');
const { MAX_LENGTH, checkBytes, copyInto, outOfBounds } = require('./buffer-bounds.js');
const { encode, isEncoding } = require('./encodings.js');
const { checkInteger, checkType, outOfRange, wrongType } = require('./errors.js');

/** @type {new (...args: any[]) => any} Makes buffers without `Buffer`'s checks. */
const Bytes = class extends Uint8Array {};

/** @type {any} */
const Buffer = function Buffer(/** @type {any} */ source, /** @type {any[]} */ ...rest) {
  if (typeof source !== 'number') return statics.from(source, ...rest);
  if (typeof rest[0] === 'string') throw wrongType('string', 'of type string', source);
  return statics.alloc(source);
};
Buffer.prototype = Bytes.prototype;
Buffer.prototype.constructor = Buffer;
Object.setPrototypeOf(Buffer, Uint8Array);
Object.defineProperty(Buffer, Symbol.species, { value: Bytes, configurable: true });

/** @type {(value: any) => boolean} */
const isArrayBuffer = (value) => Object(value) === value && kindOf(value).endsWith('ArrayBuffer');

/** @type {(memory: ArrayBuffer, offset?: any, length?: any) => any} */
function view(memory, offset, length) {
  const start = +offset || 0;
  if (start > memory.byteLength) throw outOfBounds('offset');
  if (length > memory.byteLength - start) throw outOfBounds('length');
  return new Bytes(memory, start, length === undefined ? undefined : Math.max(0, +length || 0));
}

/** @param {any} size */
function allocate(size) {
  checkType(size, 'number', 'size');
  if (!(size >= 0 && size <= MAX_LENGTH)) throw outOfRange('size', `>= 0 && <= ${MAX_LENGTH}`, size);
  return new Bytes(size);
}

/** @type {Record<string, (...args: any[]) => any>} */
const statics = {
  from(source, encodingOrOffset, length) {
    if (typeof source === 'string')
      return new Bytes(encode(source, typeof encodingOrOffset === 'string' ? encodingOrOffset : '').buffer);
    if (typeof source === 'object' && source !== null) {
      if (isArrayBuffer(source)) return view(source, encodingOrOffset, length);
      const inner = source.valueOf?.() ?? source;
      if (inner !== source && (typeof inner === 'string' || typeof inner === 'object'))
        return statics.from(inner, encodingOrOffset, length);
      if (source.length !== undefined || isArrayBuffer(source.buffer))
        return new Bytes(typeof source.length === 'number' && source.length > 0 ? source : 0);
      if (source.type === 'Buffer' && Array.isArray(source.data)) return new Bytes(source.data);
      const text = source[Symbol.toPrimitive]?.('string');
      if (typeof text === 'string') return statics.from(text, encodingOrOffset);
    }
    const wanted = 'of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object';
    throw wrongType('first argument', wanted, source);
  },
  of: (...bytes) => new Bytes(bytes),
  copyBytesFrom(source, offset = 0, length = source?.length) {
    if (Object(source) !== source || kindOf(source) !== 'TypedArray')
      throw wrongType('view', 'an instance of TypedArray', source);
    return new Bytes(
      source.slice(checkInteger(offset, 'offset'), offset + checkInteger(length, 'length')).buffer,
    );
  },
  alloc(size, fill, encoding) {
    const buffer = allocate(size);
    return fill === undefined || size === 0 ? buffer : buffer.fill(fill, 0, buffer.length, encoding);
  },
  allocUnsafe: allocate,
  allocUnsafeSlow: allocate,
  concat(parts, length) {
    if (!Array.isArray(parts)) throw wrongType('list', 'an instance of Array', parts);
    if (parts.length === 0) return new Bytes(0);
    parts.forEach((part, index) => checkBytes(part, `list[${index}]`));
    const total = parts.reduce((sum, part) => sum + part.byteLength, 0);
    const whole = new Bytes(length === undefined ? total : checkInteger(length, 'length', 0, MAX_LENGTH));
    let offset = 0;
    for (const part of parts) offset += copyInto(whole, part, offset);
    return whole;
  },
  byteLength(value, encoding) {
    if (typeof value === 'string') return encode(value, isEncoding(encoding) ? encoding : '').length;
    if (ArrayBuffer.isView(value) || isArrayBuffer(value)) return value.byteLength;
    throw wrongType('string', 'of type string or an instance of Buffer or ArrayBuffer', value);
  },
  compare(a, b) {
    checkBytes(a, 'buf1');
    checkBytes(b, 'buf2');
    return compareBytes(a, b);
  },
  isBuffer: (value) => value instanceof Bytes,
  isEncoding,
};
Object.assign(Buffer, statics, { poolSize: 8192 });

Object.assign(
  Buffer.prototype,
  require('./buffer-methods.js').methods,
  require('./buffer-numbers.js').methods,
);
for (const [alias, name] of [
  ['parent', 'buffer'],
  ['offset', 'byteOffset'],
]) {
  Object.defineProperty(Buffer.prototype, alias, {
    enumerable: true,
    get() {
      return this instanceof Bytes ? this[name] : undefined;
    },
  });
}

/** @type {(bytes: ArrayBuffer | ArrayBufferView) => any} A buffer over the same memory. */
const asBuffer = (bytes) =>
  ArrayBuffer.isView(bytes) ? new Bytes(bytes.buffer, bytes.byteOffset, bytes.byteLength) : new Bytes(bytes);

module.exports = { Buffer, asBuffer };
