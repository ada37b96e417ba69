// A buffer's `readUInt32LE`, `writeDoubleBE` and their kin.

const { outOfBounds } = require('./buffer-bounds.js');
const { checkType, outOfRange } = require('./errors.js');

/** @type {(value: any, name: string, least: number, most: number) => void} */
function checkBetween(value, name, least, most) {
  checkType(value, 'number', name);
  if (Math.floor(value) !== value) throw outOfRange(name, 'an integer', value);
  if (most < least) throw outOfBounds();
  if (value < least || value > most) throw outOfRange(name, `>= ${least} and <= ${most}`, value);
}

/** @type {(bytes: Uint8Array, offset: number, size: number) => any} */
function viewAt(bytes, offset, size) {
  checkBetween(offset, 'offset', 0, bytes.length - size);
  return new DataView(bytes.buffer, bytes.byteOffset + offset, size);
}

/** @type {(value: number | bigint, size: number, isSigned: boolean) => void} */
function checkFits(value, size, isSigned) {
  const bits = size * 8 - Number(isSigned);
  const least = isSigned ? -(2 ** bits) : 0;
  if (!(value < least || value >= 2 ** bits)) return;
  const n = typeof value === 'bigint' ? 'n' : '';
  const limit = `2${n} ** ${bits}${n}`;
  const wide = `>= ${isSigned ? `-(${limit})` : `0${n}`} and < ${limit}`;
  throw outOfRange('value', size > 4 ? wide : `>= ${least} and <= ${2 ** bits - 1}`, value);
}

/** @type {Record<string, (this: Uint8Array, ...args: any[]) => unknown>} */
const methods = {};

/** @type {(name: string, read: typeof methods.read, write: typeof methods.write) => void} */
function define(name, read, write) {
  for (const spelling of [name, name.replace('UInt', 'Uint')]) {
    methods[`read${spelling}`] = read;
    methods[`write${spelling}`] = write;
  }
}

// Each as `DataView` names it.
for (const type of 'Int8 Uint8 Int16 Uint16 Int32 Uint32 BigInt64 BigUint64 Float32 Float64'.split(' ')) {
  const name = type.replace('Uint', 'UInt').replace('Float32', 'Float').replace('Float64', 'Double');
  const [size, get, set] = [Number(type.replace(/\D+/, '')) / 8, `get${type}`, `set${type}`];
  for (const order of size === 1 ? [''] : ['LE', 'BE']) {
    define(
      name + order,
      function (offset = 0) {
        return viewAt(this, offset, size)[get](0, order === 'LE');
      },
      function (value, offset = 0) {
        if (!type.startsWith('Float'))
          checkFits(type.startsWith('Big') ? value : +value, size, type.includes('Int'));
        viewAt(this, offset, size)[set](0, type.startsWith('Big') ? value & -1n : value, order === 'LE');
        return offset + size;
      },
    );
  }
}

// Those of any size up to six bytes.
for (const name of ['IntLE', 'IntBE', 'UIntLE', 'UIntBE']) {
  const isSigned = name.startsWith('Int');
  /** @type {(place: number, size: number) => number} */
  const indexOf = (place, size) => (name.endsWith('LE') ? place : size - 1 - place);
  define(
    name,
    function (offset, size) {
      checkType(offset, 'number', 'offset');
      checkBetween(size, 'byteLength', 1, 6);
      const view = viewAt(this, offset, size);
      let value = 0;
      for (let place = 0; place < size; place++) value += view.getUint8(indexOf(place, size)) * 256 ** place;
      return isSigned && value >= 256 ** size / 2 ? value - 256 ** size : value;
    },
    function (value, offset, size) {
      checkBetween(size, 'byteLength', 1, 6);
      checkFits(+value, size, isSigned);
      const view = viewAt(this, offset, size);
      for (let place = 0; place < size; place++)
        view.setUint8(indexOf(place, size), Math.floor(Math.trunc(value) / 256 ** place));
      return offset + size;
    },
  );
}

module.exports = { methods };
