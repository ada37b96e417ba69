// `Uint8Array`'s base64 and hex methods, which Boa lacks: https://tc39.es/proposal-arraybuffer-base64/spec/
// Each gets its receiver first.

const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';
/** @type {Record<string, string>} */
const ALPHABETS = { base64: `${LETTERS}+/`, base64url: `${LETTERS}-_` };
const WHITESPACE = '\t\n\f\r ';
const TypedArray = Object.getPrototypeOf(Uint8Array.prototype);

/** @typedef {{ read: number, bytes: number[], error?: SyntaxError }} Decoded The bytes before an error still count. */

/** @type {(value: any, name: string | symbol) => any} */
const slotOf = (value, name) => Reflect.get(TypedArray, name, value);

/** @type {(value: unknown) => void} */
function checkArray(value) {
  if (slotOf(value, Symbol.toStringTag) !== 'Uint8Array')
    throw new TypeError('The receiver is not a Uint8Array');
}

/** Throws if its buffer is detached or too short. @param {Uint8Array} array */
function lengthOf(array) {
  Reflect.apply(TypedArray.at, array, [0]);
  return slotOf(array, 'length');
}

/** @type {(text: unknown) => void} */
function checkText(text) {
  if (typeof text !== 'string') throw new TypeError('input argument must be a string');
}

/** The first of `values` is the default. @type {(options: any, name: string, values: string[]) => string} */
function option(options, name, values) {
  if (options !== undefined && Object(options) !== options) throw new TypeError('invalid_argument');
  const value = options?.[name];
  if (value !== undefined && !values.includes(value)) throw new TypeError(`invalid option ${name}`);
  return value ?? values[0];
}

/** @param {unknown} options */
const alphabetOf = (options) => ALPHABETS[option(options, 'alphabet', ['base64', 'base64url'])];

/** Reads the options, and gives the spec's FromBase64. @type {(text: string, options: unknown) => (room: number) => Decoded} */
function base64Decoder(text, options) {
  checkText(text);
  const alphabet = alphabetOf(options);
  const handling = option(options, 'lastChunkHandling', ['loose', 'strict', 'stop-before-partial']);
  return (room) => {
    /** @type {number[]} */
    const bytes = [];
    let [read, index, bits, count] = [0, 0, 0, 0];
    const fail = () => ({ read, bytes, error: new SyntaxError('The text is not valid base64') });
    const hasEnded = () => {
      while (index < text.length && WHITESPACE.includes(text[index])) index++;
      return index === text.length;
    };
    const flush = () => {
      for (let byte = 1; byte < count; byte++) bytes.push((bits >> (count * 6 - byte * 8)) & 255);
      [read, bits, count] = [index, 0, 0];
      return { read, bytes };
    };
    const stopsEarly = handling === 'stop-before-partial';
    while (bytes.length < room) {
      if (hasEnded()) {
        if (count > 0 && stopsEarly) break;
        return count === 1 || (count > 0 && handling === 'strict') ? fail() : flush();
      }
      const letter = text[index++];
      if (letter === '=') {
        if (count < 2) return fail();
        if (count === 2 && hasEnded()) return stopsEarly ? { read, bytes } : fail();
        if (count === 2 && text[index] === '=') index++;
        const spareBits = bits & (count === 2 ? 15 : 3);
        return !hasEnded() || (handling === 'strict' && spareBits) ? fail() : flush();
      }
      const digit = alphabet.indexOf(letter);
      if (digit < 0) return fail();
      if (count > room - bytes.length) break;
      bits = (bits << 6) | digit;
      if (++count === 4) flush();
    }
    return { read, bytes };
  };
}

/** @type {(text: string) => (room: number) => Decoded} */
function hexDecoder(text) {
  checkText(text);
  return (room) => {
    /** @type {number[]} */
    const bytes = [];
    const fail = () => ({ read: 0, bytes, error: new SyntaxError('The text is not valid hex') });
    if (text.length % 2) return fail();
    for (let index = 0; index < text.length && bytes.length < room; index += 2) {
      const pair = text.slice(index, index + 2);
      if (!/^[\da-f]{2}$/i.test(pair)) return fail();
      bytes.push(parseInt(pair, 16));
    }
    return { read: bytes.length * 2, bytes };
  };
}

/** @param {(room: number) => Decoded} decode */
function create(decode) {
  const { bytes, error } = decode(Infinity);
  if (error) throw error;
  return new Uint8Array(bytes);
}

/** @type {(array: Uint8Array, decoder: () => (room: number) => Decoded) => { read: number, written: number }} */
function fill(array, decoder) {
  checkArray(array);
  const { read, bytes, error } = decoder()(lengthOf(array));
  Reflect.apply(TypedArray.set, array, [bytes]);
  if (error) throw error;
  return { read, written: bytes.length };
}

/** @type {(array: Uint8Array, options?: any) => string} */
function toBase64(array, options) {
  checkArray(array);
  const [alphabet, padding] = [alphabetOf(options), options?.omitPadding ? '' : '='];
  const letters = [];
  for (let index = 0, length = lengthOf(array); index < length; index += 3) {
    const bits = (array[index] << 16) | (array[index + 1] << 8) | array[index + 2];
    for (let place = 0; place < 4; place++) {
      letters.push(index + place <= length ? alphabet[(bits >> (18 - place * 6)) & 63] : padding);
    }
  }
  return letters.join('');
}

/** @param {Uint8Array} array */
function toHex(array) {
  checkArray(array);
  return Array.from({ length: lengthOf(array) }, (_, index) =>
    array[index].toString(16).padStart(2, '0'),
  ).join('');
}

module.exports = {
  toBase64,
  toHex,
  /** @type {(_: unknown, text: string, options: unknown) => Uint8Array} */
  fromBase64: (_, text, options) => create(base64Decoder(text, options)),
  /** @type {(_: unknown, text: string) => Uint8Array} */
  fromHex: (_, text) => create(hexDecoder(text)),
  /** @type {(array: Uint8Array, text: string, options: unknown) => object} */
  setFromBase64: (array, text, options) => fill(array, () => base64Decoder(text, options)),
  /** @type {(array: Uint8Array, text: string) => object} */
  setFromHex: (array, text) => fill(array, () => hexDecoder(text)),
};
