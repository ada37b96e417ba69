// A buffer's methods for text and for runs of bytes. `this` may be any Uint8Array.

const { compareBytes } = require('native:node');
const { MAX_LENGTH, checkBytes, copyInto, outOfBounds } = require('./buffer-bounds.js');
const { canonical, decode, encode } = require('./encodings.js');
const { checkInteger, checkType, codedError, outOfRange, wrongType, wrongValue } = require('./errors.js');

const typedArray = Uint8Array.prototype;
const limits = { bytesShown: 50 };

/** @type {(bytes: Uint8Array, start: number, end: number) => Uint8Array} */
function part(bytes, start, end) {
  const from = Math.min(start, bytes.length);
  return new Uint8Array(
    bytes.buffer,
    bytes.byteOffset + from,
    Math.max(0, Math.min(end, bytes.length) - from),
  );
}

/** @type {(value: any, most: number) => number} */
const clamp = (value, most) => Math.min(Math.max(Math.trunc(value) || 0, 0), most);

/** @type {(bytes: Uint8Array, value: unknown, from: any, encoding: any, isBackwards: boolean) => number} */
function search(bytes, value, from, encoding, isBackwards) {
  if (typeof from === 'string') [from, encoding] = [undefined, from];
  const isText = typeof value === 'string';
  if (!isText && typeof value !== 'number' && !(value instanceof Uint8Array))
    throw wrongType('value', 'one of type number or string or an instance of Buffer or Uint8Array', value);
  const needle = isText ? encode(value, encoding) : typeof value === 'number' ? Uint8Array.of(value) : value;
  const step = typeof value !== 'number' && encoding && canonical(encoding) === 'utf16le' ? 2 : 1;
  let at = Number.isNaN(+from) ? (isBackwards ? bytes.length : 0) : Math.trunc(from);
  if (at < 0) at += bytes.length;
  if (needle.length === 0) return clamp(at, bytes.length);
  const [find, last] = [
    isBackwards ? typedArray.lastIndexOf : typedArray.indexOf,
    bytes.length - needle.length,
  ];
  at = isBackwards ? Math.min(at, last) : Math.max(at, 0);
  for (; at >= 0 && at <= last; at += isBackwards ? -1 : 1) {
    at = Reflect.apply(find, bytes, [needle[0], at]);
    if (at < 0) break;
    let matched = 1;
    while (matched < needle.length && bytes[at + matched] === needle[matched]) matched++;
    if (matched === needle.length && at % step === 0) return at;
  }
  return -1;
}

/** @type {(bytes: Uint8Array, most: number, encoding: string) => number} No character is written in part. */
function wholeCharacters(bytes, most, encoding) {
  if (bytes.length <= most) return bytes.length;
  let length = most;
  if (encoding === 'utf8') while (length > 0 && (bytes[length] & 0xc0) === 0x80) length--;
  return encoding === 'utf16le' ? length & ~1 : length;
}

/** @type {(size: number) => (this: any) => unknown} */
const swapping = (size) =>
  function () {
    if (this.length % size !== 0)
      throw codedError(
        RangeError,
        'ERR_INVALID_BUFFER_SIZE',
        `Buffer size must be a multiple of ${size * 8}-bits`,
      );
    for (let at = 0; at < this.length; at += size) part(this, at, at + size).reverse();
    return this;
  };

/** @type {ThisType<any> & Record<string | symbol, (this: any, ...args: any[]) => any>} */
const methods = {
  /** @this {any} @param {string} [encoding] */
  toString(encoding, start = 0, end = Infinity) {
    const bytes = part(this, clamp(start, this.length), clamp(end, this.length));
    return bytes.length === 0 ? '' : decode(bytes, encoding);
  },
  toJSON() {
    return { type: 'Buffer', data: Array.from(this) };
  },
  /** Shares the memory, unlike a typed array's. */
  slice(start, end) {
    return this.subarray(start, end);
  },
  equals(other) {
    checkBytes(other, 'otherBuffer');
    return this.length === other.length && compareBytes(this, other) === 0;
  },
  compare(target, targetStart = 0, targetEnd = target?.length, sourceStart = 0, sourceEnd) {
    sourceEnd = sourceEnd === undefined ? this.length : sourceEnd;
    checkBytes(target, 'target');
    checkInteger(targetStart, 'targetStart', 0, MAX_LENGTH);
    checkInteger(targetEnd, 'targetEnd', 0, target.length);
    checkInteger(sourceStart, 'sourceStart', 0, MAX_LENGTH);
    checkInteger(sourceEnd, 'sourceEnd', 0, this.length);
    return compareBytes(part(this, sourceStart, sourceEnd), part(target, targetStart, targetEnd));
  },
  copy(target, targetStart = 0, sourceStart = 0, sourceEnd = Infinity) {
    checkBytes(this, 'source');
    if (!ArrayBuffer.isView(target)) checkBytes(target, 'target');
    const [at, start, end] = [targetStart, sourceStart, sourceEnd].map((it) => Math.floor(it) || 0);
    if (at < 0) throw outOfRange('targetStart', '>= 0', at);
    if (start < 0 || start > this.length) throw outOfRange('sourceStart', `>= 0 && <= ${this.length}`, start);
    if (end < 0) throw outOfRange('sourceEnd', '>= 0', end);
    return copyInto(
      new Uint8Array(target.buffer, target.byteOffset, target.byteLength),
      part(this, start, end),
      at,
    );
  },
  write(text, offset, length, encoding) {
    if (typeof offset === 'string' && length === undefined) [offset, encoding] = [0, offset];
    else if (typeof length === 'string') [length, encoding] = [undefined, length];
    if (typeof text !== 'string')
      throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'argument must be a string');
    const room = this.length - checkInteger(offset === undefined ? 0 : offset, 'offset', 0, this.length);
    const most = length === undefined ? room : Math.min(room, checkInteger(length, 'length', 0, this.length));
    const bytes = encode(text, encoding);
    return copyInto(
      this,
      part(bytes, 0, wholeCharacters(bytes, most, canonical(encoding || 'utf8'))),
      offset ?? 0,
    );
  },
  fill(value, start = 0, end, encoding) {
    end = end === undefined ? this.length : end;
    if (typeof value === 'string') {
      if (typeof start === 'string') [start, end, encoding] = [0, this.length, start];
      else if (typeof end === 'string') [end, encoding] = [this.length, end];
      if (encoding !== undefined && encoding !== null) checkType(encoding, 'string', 'encoding');
    }
    const pattern = typeof value === 'string' && value ? encode(value, encoding) : value;
    const range = part(
      this,
      checkInteger(start, 'offset', 0, MAX_LENGTH),
      checkInteger(end, 'end', 0, this.length),
    );
    if (!ArrayBuffer.isView(pattern)) range.fill(pattern);
    else if (range.length > 0) {
      if (pattern.byteLength === 0) throw wrongValue('value', value);
      let filled = copyInto(range, new Uint8Array(pattern.buffer, pattern.byteOffset, pattern.byteLength), 0);
      while (filled < range.length) filled += copyInto(range, part(range, 0, filled), filled);
    }
    return this;
  },
  indexOf(value, from, encoding) {
    return search(this, value, from, encoding, false);
  },
  lastIndexOf(value, from, encoding) {
    return search(this, value, from, encoding, true);
  },
  includes(value, from, encoding) {
    return search(this, value, from, encoding, false) >= 0;
  },
  swap16: swapping(2),
  swap32: swapping(4),
  swap64: swapping(8),
  inspect() {
    const hex = decode(part(this, 0, limits.bytesShown), 'hex').replace(/..(?!$)/g, '$& ');
    const hidden = this.length - limits.bytesShown;
    return `<Buffer ${hex}${hidden > 0 ? ` ... ${require('../console/strings.js').counted(hidden, 'more byte')}` : ''}>`;
  },
};
methods.toLocaleString = methods.toString;
methods[Symbol.for('nodejs.util.inspect.custom')] = methods.inspect;

// Undocumented, but busboy and undici use them.
for (const encoding of ['ascii', 'base64', 'base64url', 'hex', 'latin1', 'ucs2', 'utf8']) {
  methods[`${encoding}Slice`] = function (start, end) {
    return Reflect.apply(methods.toString, this, [encoding, start, end]);
  };
  methods[`${encoding}Write`] = function (text, offset = 0, length) {
    length ??= this.length - offset;
    if (offset < 0 || offset > this.length) throw outOfBounds('offset');
    if (length < 0 || length > this.length - offset) throw outOfBounds('length');
    return Reflect.apply(methods.write, this, [text, offset, length, encoding]);
  };
}

module.exports = { limits, methods };
