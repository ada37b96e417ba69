// https://html.spec.whatwg.org/#safe-passing-of-structured-data
// Both sides are in one realm, so serializing and deserializing are one step.

const { isProxy } = require('native:web');
const { checkArguments, domException, toDictionary } = require('./idl.js');

const ERRORS = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];
const BOXES = [Boolean, Number, String, BigInt];
const TypedArray = Object.getPrototypeOf(Int8Array);

/** @param {string} message */
const cloneError = (message) => domException('DataCloneError', message);

/**
 * @param {unknown} value
 * @param {object} [options]
 */
function structuredClone(value, options = undefined) {
  checkArguments(arguments.length, 1, 'structuredClone');
  return cloneWithTransfer(value, [...(toDictionary(options).transfer ?? [])]).data;
}

/**
 * @param {unknown} value
 * @param {any[]} transfer
 * @returns {import('./message.js').Message}
 */
function cloneWithTransfer(value, transfer) {
  /** @type {Map<unknown, any>} */
  const copies = new Map();
  /** @type {(() => void)[]} Nothing is detached unless the whole value can be cloned. */
  const moves = [];
  const ports = [];
  for (const item of transfer) {
    if (Object(item) !== item) throw new TypeError('Only objects can be transferred.');
    if (copies.has(item)) throw cloneError('The transfer list has a duplicate.');
    if (item instanceof ArrayBuffer) {
      clone(item, copies);
      moves.push(() => item.transfer(0));
    } else {
      const shipment = require('./message-channel.js').shipPort(item);
      if (!shipment) throw cloneError(`${describe(item)} could not be transferred.`);
      copies.set(item, shipment.port);
      ports.push(shipment.port);
      moves.push(shipment.move);
    }
  }
  const data = clone(value, copies);
  for (const move of moves) move();
  return { data, ports };
}

/**
 * @param {any} value
 * @param {Map<unknown, any>} copies
 * @returns {any}
 */
function clone(value, copies) {
  if (typeof value === 'symbol' || typeof value === 'function') {
    throw cloneError(`${String(value)} could not be cloned.`);
  }
  if (typeof value !== 'object' || value === null) return value;
  if (copies.has(value)) return copies.get(value);
  if (value === globalThis || isProxy(value)) throw cloneError('#<Object> could not be cloned.');

  const leaf = cloneLeaf(value, copies);
  const copy = leaf ?? emptyLike(value);
  copies.set(value, copy);
  if (leaf) return leaf;

  if (copy instanceof Map) {
    for (const [key, item] of Array.from(value)) copy.set(clone(key, copies), clone(item, copies));
  } else if (copy instanceof Set) {
    for (const item of Array.from(value)) copy.add(clone(item, copies));
  } else if (copy instanceof Error) {
    if (Object.hasOwn(value, 'cause')) define(copy, 'cause', clone(value.cause, copies), false);
  } else {
    for (const key of Object.keys(value)) {
      if (Object.hasOwn(value, key)) define(copy, key, clone(value[key], copies), true);
    }
  }
  return copy;
}

/**
 * A copy of an object that can't be part of a cycle, or undefined for any other.
 * @param {any} value
 * @param {Map<unknown, any>} copies
 */
function cloneLeaf(value, copies) {
  if (Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype) return undefined;
  if (value instanceof Date) return new Date(value.getTime());
  if (value instanceof RegExp) return new RegExp(value.source, value.flags);
  if (BOXES.some((Box) => value instanceof Box)) return Object(value.valueOf());
  if (value instanceof ArrayBuffer) {
    if (value.detached) throw cloneError('An ArrayBuffer is detached and could not be cloned.');
    const copy = new ArrayBuffer(value.byteLength, value.resizable ? value : undefined);
    new Uint8Array(copy).set(new Uint8Array(value));
    return copy;
  }
  if (value instanceof DataView)
    return new DataView(clone(value.buffer, copies), value.byteOffset, value.byteLength);
  if (value instanceof TypedArray) {
    const View = Reflect.get(globalThis, value[Symbol.toStringTag]);
    return new View(clone(value.buffer, copies), value.byteOffset, value.length);
  }
  switch (interfaceOf(value)) {
    case 'SharedArrayBuffer':
      return value;
    case 'DOMException':
      return domException(value.name, value.message);
    case 'Blob':
      return value.slice(0, value.size, value.type);
    case 'File':
      return new (require('./blob.js').File)([value], value.name, value);
  }
}

/** @param {any} value */
function emptyLike(value) {
  if (Array.isArray(value)) return Object.assign([], { length: value.length });
  if (value instanceof Map) return new Map();
  if (value instanceof Set) return new Set();
  if (value instanceof Error) {
    const type = ERRORS.find(({ name }) => name === value.name) ?? Error;
    const copy = new type(Object.getOwnPropertyDescriptor(value, 'message')?.value);
    define(copy, 'stack', value.stack, false);
    return copy;
  }
  if (interfaceOf(value)) throw cloneError(`${describe(value)} could not be cloned.`);
  return {};
}

/**
 * The name of the built-in or platform class that an object belongs to. These alone have a read-only tag.
 * @param {object} value
 * @returns {string | undefined}
 */
function interfaceOf(value) {
  for (let type = Object.getPrototypeOf(value); type; type = Object.getPrototypeOf(type)) {
    const tag = Object.getOwnPropertyDescriptor(type, Symbol.toStringTag);
    if (tag?.writable === false && tag.configurable) return tag.value;
  }
}

/** @param {object} value */
const describe = (value) => `#<${interfaceOf(value) ?? 'Object'}>`;

/** @type {(object: object, key: string, value: unknown, enumerable: boolean) => void} */
function define(object, key, value, enumerable) {
  Object.defineProperty(object, key, { value, enumerable, writable: true, configurable: true });
}

module.exports = { structuredClone, cloneWithTransfer };
