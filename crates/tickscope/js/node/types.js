// https://nodejs.org/docs/latest-v20.x/api/util.html#utiltypes

const { kindOf } = require('native:inspect');

/** @param {string[]} kinds */
const is =
  (...kinds) =>
  (/** @type {any} */ value) =>
    Object(value) === value && kinds.includes(kindOf(value));
/** @param {string} kind @param {RegExp} tag */
const isTagged = (kind, tag) => (/** @type {any} */ value) =>
  is(kind)(value) && tag.test(value[Symbol.toStringTag]);

const ELEMENTS = 'Int8 Uint8 Uint8Clamped Int16 Uint16 Int32 Uint32 Float32 Float64 BigInt64 BigUint64'.split(
  ' ',
);
const BOXES = ['Number', 'String', 'Boolean', 'Symbol', 'BigInt'];
const NAMED_ALIKE = [
  'ArrayBuffer',
  'SharedArrayBuffer',
  'DataView',
  'TypedArray',
  'Date',
  'RegExp',
  'Map',
  'Set',
  'WeakMap',
  'WeakSet',
  'Promise',
  'Proxy',
];

module.exports = {
  ...Object.fromEntries(NAMED_ALIKE.map((kind) => [`is${kind}`, is(kind)])),
  ...Object.fromEntries([...BOXES, 'Arguments', 'Generator'].map((kind) => [`is${kind}Object`, is(kind)])),
  isAnyArrayBuffer: is('ArrayBuffer', 'SharedArrayBuffer'),
  isArrayBufferView: ArrayBuffer.isView,
  isAsyncFunction: isTagged('Function', /^Async/),
  isBoxedPrimitive: is(...BOXES),
  isGeneratorFunction: isTagged('Function', /GeneratorFunction$/),
  isModuleNamespaceObject: is('Module'),
  isNativeError: is('Error'),
  ...Object.fromEntries(
    ELEMENTS.map((type) => [`is${type}Array`, isTagged('TypedArray', new RegExp(`^${type}Array$`))]),
  ),
};
