// What structuredClone copies, shares, moves and refuses.
import { show } from './lib/ruler.mjs';

const describe = (value) => Object.prototype.toString.call(value);
show('kinds', () =>
  structuredClone([new Date(0), /a/g, new Map(), new Set(), Object(1n), new Int16Array(1), new Blob([])]).map(describe),
);
show('cycle', () => {
  const map = new Map();
  const copy = structuredClone(map.set(map, [map]));
  return copy !== map && copy.get(copy)[0] === copy;
});
show('instance', () => {
  class Point {
    x = 1;
    get [Symbol.toStringTag]() {
      return 'Point';
    }
  }
  const copy = structuredClone(new Point());
  return [copy, copy instanceof Point];
});
show('sparse', () => Object.entries(structuredClone(Object.assign([], { 2: 'c', extra: 1 }))));
show('error', () => {
  const copy = structuredClone(Object.assign(new RangeError('far', { cause: [1] }), { code: 7 }));
  return [copy instanceof RangeError, copy.message, copy.cause, copy.code];
});
show('views share a buffer', () => {
  const buffer = new ArrayBuffer(4);
  const [a, b] = structuredClone([new Uint8Array(buffer, 1, 2), new DataView(buffer)]);
  return [a.buffer === b.buffer, a.byteOffset, a.length];
});
show('transfer', () => {
  const view = new Uint8Array([1, 2]);
  return [[...structuredClone(view, { transfer: [view.buffer] })], view.length];
});
show('a failed clone moves nothing', () => {
  const buffer = new ArrayBuffer(2);
  show('function', () => structuredClone({ buffer, method() {} }, { transfer: [buffer] }));
  return buffer.byteLength;
});
const refused = { symbol: Symbol(), promise: Promise.resolve(), weak: new WeakMap(), proxy: new Proxy({}, {}) };
for (const [name, value] of Object.entries(refused)) show(name, () => structuredClone(value));
