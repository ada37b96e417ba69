// https://html.spec.whatwg.org/#structureddeserialize

const { domException } = require('./idl.js');

/** @typedef {import('./serialize.js').Node} Node */

/** @type {Record<string, any>} */
// prettier-ignore
const CLASSES = {
  Error, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError,
  DataView, Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array,
  Float16Array, Float32Array, Float64Array, BigInt64Array, BigUint64Array,
};

/**
 * @param {{ root: unknown }} serialized
 * @param {Map<Node, unknown>} [memory] Holds the objects that were transferred.
 * @returns {any}
 */
function deserialize({ root }, memory = new Map()) {
  /** @type {(node: any) => any} */
  const visit = (node) => {
    if (typeof node !== 'object' || node === null) return node;
    if (memory.has(node)) return memory.get(node);
    const value = create(node, visit);
    memory.set(node, value);
    const { type, items = [] } = node;
    for (let at = 0; at < items.length;) {
      if (type === 'Map') value.set(visit(items[at++]), visit(items[at++]));
      else if (type === 'Set') value.add(visit(items[at++]));
      else if (type === 'Error') define(value, 'cause', visit(items[at++]), false);
      else define(value, items[at++], visit(items[at++]), true);
    }
    return value;
  };
  return visit(root);
}

/** @type {(node: Node, visit: (node: unknown) => any) => any} */
function create(node, visit) {
  switch (node.type) {
    case 'Array':
      return Object.assign([], { length: node.length });
    case 'Map':
      return new Map();
    case 'Set':
      return new Set();
    case 'Date':
      return new Date(node.time);
    case 'RegExp':
      return new RegExp(node.source, node.flags);
    case 'Box':
      return Object(node.value);
    case 'ArrayBuffer': {
      const buffer = new ArrayBuffer(node.bytes.length, { maxByteLength: node.maxByteLength });
      new Uint8Array(buffer).set(node.bytes);
      return buffer;
    }
    case 'SharedArrayBuffer':
      if (node.value instanceof SharedArrayBuffer) return node.value;
      throw domException(
        'DataCloneError',
        require('../hosts/lacking.js').lacking('memory that workers share'),
      );
    case 'View':
      return new CLASSES[node.name](visit(node.buffer), node.offset, node.length);
    case 'DOMException':
      return domException(node.name, node.message);
    case 'Blob':
      return new (require('./blob.js').Blob)([new Uint8Array(node.bytes)], node.options);
    case 'File':
      return new (require('./blob.js').File)([new Uint8Array(node.bytes)], node.name, node.options);
    case 'Error':
      return define(new CLASSES[node.name](node.message), 'stack', node.stack, false);
    default:
      return {};
  }
}

/** @type {(object: object, key: string, value: unknown, enumerable: boolean) => object} */
function define(object, key, value, enumerable) {
  return Object.defineProperty(object, key, { value, enumerable, writable: true, configurable: true });
}

module.exports = { deserialize, define };
