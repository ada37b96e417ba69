// https://html.spec.whatwg.org/#structuredserializeinternal
// The result is inert data, which any agent may read and which `deserialize.js` turns into a value again.

const { isProxy } = require('native:web');
const { domException } = require('./idl.js');

/**
 * @typedef {{ type: string, [part: string]: any }} Node An object's serialized form. A primitive is its own.
 * @typedef {{ root: unknown, size: number }} Serialized `size` is roughly in bytes.
 */

const ERRORS = ['EvalError', 'RangeError', 'ReferenceError', 'SyntaxError', 'TypeError', 'URIError'];
const BOXES = [Boolean, Number, String, BigInt];
const BYTES_PER_VALUE = 8;

/** @param {string} message */
const cloneError = (message) => domException('DataCloneError', message);

/**
 * @param {unknown} value
 * @param {Map<unknown, Node>} [memory] Holds the objects that are transferred.
 * @returns {Serialized}
 */
function serialize(value, memory = new Map()) {
  let size = 0;

  /** @type {(value: any) => unknown} */
  const visit = (value) => {
    if (typeof value === 'symbol' || typeof value === 'function') {
      throw cloneError(`${String(value)} could not be cloned.`);
    }
    size += typeof value === 'string' ? value.length : BYTES_PER_VALUE;
    if (typeof value !== 'object' || value === null) return value;
    if (memory.has(value)) return memory.get(value);
    if (value === globalThis || isProxy(value)) throw cloneError('#<Object> could not be cloned.');

    const node = toNode(value, visit);
    memory.set(value, node);
    size += node.bytes?.length ?? 0;
    if (node.type === 'Map') node.items = Array.from(value).flat().map(visit);
    else if (node.type === 'Set') node.items = Array.from(value).map(visit);
    else if (node.type === 'Error' && Object.hasOwn(value, 'cause')) node.items = [visit(value.cause)];
    else if (node.type === 'Object' || node.type === 'Array') {
      // A getter may delete a later property.
      node.items = Object.keys(value).flatMap((key) =>
        Object.hasOwn(value, key) ? [key, visit(value[key])] : [],
      );
    }
    return node;
  };

  const root = visit(value);
  return { root, size };
}

/**
 * An object's node, less the parts that could lead back to it.
 * @param {any} value
 * @param {(value: unknown) => unknown} visit
 * @returns {Node}
 */
function toNode(value, visit) {
  if (Array.isArray(value)) return { type: 'Array', length: value.length };
  if (Object.getPrototypeOf(value) === Object.prototype) return { type: 'Object' };
  if (value instanceof Date) return { type: 'Date', time: value.getTime() };
  if (value instanceof RegExp) return { type: 'RegExp', source: value.source, flags: value.flags };
  if (BOXES.some((Box) => value instanceof Box)) return { type: 'Box', value: value.valueOf() };
  if (value instanceof ArrayBuffer) {
    if (value.detached) throw cloneError('An ArrayBuffer is detached and could not be cloned.');
    const maxByteLength = value.resizable ? value.maxByteLength : undefined;
    return { type: 'ArrayBuffer', bytes: new Uint8Array(new Uint8Array(value)), maxByteLength };
  }
  if (ArrayBuffer.isView(value)) {
    const length = Reflect.get(value, value instanceof DataView ? 'byteLength' : 'length');
    const name = Reflect.get(value, Symbol.toStringTag);
    return { type: 'View', name, buffer: visit(value.buffer), offset: value.byteOffset, length };
  }
  const type = interfaceOf(value);
  switch (type) {
    case 'Map':
    case 'Set':
      return { type };
    case 'SharedArrayBuffer':
      return { type, value };
    case 'DOMException':
      return { type, name: value.name, message: value.message };
    case 'Blob':
    case 'File': {
      const bytes = new Uint8Array(require('./blob.js').bytesOf(value));
      return {
        type,
        bytes,
        name: value.name,
        options: { type: value.type, lastModified: value.lastModified },
      };
    }
  }
  if (value instanceof Error) {
    const message = Object.getOwnPropertyDescriptor(value, 'message')?.value;
    const name = ERRORS.includes(value.name) ? value.name : 'Error';
    return {
      type: 'Error',
      name,
      message: message === undefined ? message : `${message}`,
      stack: `${value.stack}`,
    };
  }
  if (type) throw cloneError(`${describe(value)} could not be cloned.`);
  return { type: 'Object' };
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

module.exports = { serialize, cloneError, describe, interfaceOf };
