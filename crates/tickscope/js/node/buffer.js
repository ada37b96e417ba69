// https://nodejs.org/docs/latest-v20.x/api/buffer.html

const { decode, encode, isEncoding } = require('./encodings.js');

const BYTES_SHOWN = 50;

/** @param {string | number | Uint8Array} value @param {string} [encoding] */
const toBytes = (value, encoding) =>
  typeof value === 'string'
    ? encode(value, encoding)
    : typeof value === 'number'
      ? Uint8Array.of(value)
      : value;

/** @type {new (...args: any[]) => Omit<Uint8Array<ArrayBuffer>, 'fill' | 'indexOf' | 'includes' | 'slice' | 'toString'>} */
const Bytes = Uint8Array;

class Buffer extends Bytes {
  /** @param {any} source @param {any} [encodingOrOffset] @param {number} [length] */
  static from(source, encodingOrOffset, length) {
    if (typeof source === 'string') return new Buffer(encode(source, encodingOrOffset));
    if (Object(source) === source)
      return new Buffer(source.type === 'Buffer' ? source.data : source, encodingOrOffset, length);
    const wanted = 'of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object';
    throw require('./errors.js').wrongType('value', wanted, source);
  }
  /** @param {number} size @param {string | number | Uint8Array} [fill] @param {string} [encoding] */
  static alloc(size, fill, encoding) {
    return fill ? new Buffer(size).fill(toBytes(fill, encoding)) : new Buffer(size);
  }
  /** @param {number} size */
  static allocUnsafe(size) {
    return new Buffer(size);
  }
  /** @param {Uint8Array[]} parts */
  static concat(parts, length = parts.reduce((sum, part) => sum + part.length, 0)) {
    const whole = new Buffer(length);
    let offset = 0;
    for (const part of parts) offset += copyInto(whole, part, offset);
    return whole;
  }
  /** @param {string | ArrayBufferView} value @param {string} [encoding] */
  static byteLength(value, encoding) {
    return (typeof value === 'string' ? encode(value, encoding) : value).byteLength;
  }
  /** @param {ArrayLike<number>} a @param {ArrayLike<number>} b */
  static compare(a, b) {
    let i = 0;
    while (i < a.length && a[i] === b[i]) i++;
    return Math.sign((a[i] ?? -1) - (b[i] ?? -1));
  }
  /** @param {unknown} value */
  static isBuffer(value) {
    return value instanceof Buffer;
  }
  static isEncoding = isEncoding;

  /** @override @param {string} [encoding] @param {number} [start] @param {number} [end] */
  toString(encoding, start, end) {
    return decode(this.subarray(start, end), encoding);
  }
  toJSON() {
    return { type: 'Buffer', data: [...this] };
  }
  /** Shares the memory, unlike a typed array's. @param {number} [start] @param {number} [end] */
  slice(start, end) {
    return this.subarray(start, end);
  }
  /** @param {Uint8Array} other */
  compare(other) {
    return Buffer.compare(this, other);
  }
  /** @param {Uint8Array} other */
  equals(other) {
    return Buffer.compare(this, other) === 0;
  }
  /** @param {Buffer} target @param {number} [start] @param {number} [end] */
  copy(target, offset = 0, start, end) {
    return copyInto(target, this.subarray(start, end), offset);
  }
  /** @param {string} text @param {any[]} rest An offset, a length and an encoding, each optional. */
  write(text, ...rest) {
    const bytes = encode(text, typeof rest.at(-1) === 'string' ? rest.pop() : undefined);
    return copyInto(this, bytes.subarray(0, rest[1]), rest[0] ?? 0);
  }
  /** @param {string | number | Uint8Array} value */
  fill(value, start = 0, end = this.length) {
    const pattern = toBytes(value);
    for (let i = start; i < end; i++) this[i] = pattern[(i - start) % pattern.length];
    return this;
  }
  /** @param {string | number | Uint8Array} value */
  indexOf(value, from = 0) {
    const haystack = this.toString('latin1');
    return haystack.indexOf(decode(toBytes(value), 'latin1'), from < 0 ? this.length + from : from);
  }
  /** @param {string | number | Uint8Array} value @param {number} [from] */
  includes(value, from) {
    return this.indexOf(value, from) >= 0;
  }
  [Symbol.for('nodejs.util.inspect.custom')]() {
    const hex = this.toString('hex', 0, BYTES_SHOWN).replace(/..(?!$)/g, '$& ');
    const hidden = this.length - BYTES_SHOWN;
    return `<Buffer ${hex}${hidden > 0 ? ` ... ${require('../console/strings.js').counted(hidden, 'more byte')}` : ''}>`;
  }
}

/** Copies as much as fits, and tells how much that was.
 * @param {Buffer} target @param {Uint8Array} bytes @param {number} offset */
function copyInto(target, bytes, offset) {
  const fitting = bytes.subarray(0, Math.max(0, target.length - offset));
  if (fitting.length > 0) target.set(fitting, offset);
  return fitting.length;
}

/** Node's name for each kind of number, and `DataView`'s. */
const NUMBERS = {
  Int8: 'Int8',
  UInt8: 'Uint8',
  Int16: 'Int16',
  UInt16: 'Uint16',
  Int32: 'Int32',
  UInt32: 'Uint32',
  BigInt64: 'BigInt64',
  BigUInt64: 'BigUint64',
  Float: 'Float32',
  Double: 'Float64',
};
/** @param {Buffer} bytes @returns {any} */
const viewOf = (bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

for (const [name, type] of Object.entries(NUMBERS)) {
  const size = Number(type.replace(/\D+/, '')) / 8;
  for (const order of size === 1 ? [''] : ['LE', 'BE']) {
    Object.assign(Buffer.prototype, {
      /** @this {Buffer} */
      [`read${name}${order}`](offset = 0) {
        return viewOf(this)[`get${type}`](offset, order === 'LE');
      },
      /** @this {Buffer} @param {number | bigint} value */
      [`write${name}${order}`](value, offset = 0) {
        viewOf(this)[`set${type}`](offset, value, order === 'LE');
        return offset + size;
      },
    });
  }
}

module.exports = { Buffer };
