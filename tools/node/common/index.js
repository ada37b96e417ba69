// Stands in for the `common` folder of Node's tests, with the helpers that those of public modules use.

const assert = require('node:assert');
const { inspect } = require('node:util');

/** @type {{ wanted: number, isLeast: boolean, count: number, stack: string | undefined }[]} */
const expectations = [];

process.on('exit', (code) => {
  const unmet = expectations.filter(({ wanted, isLeast, count }) =>
    isLeast ? count < wanted : count !== wanted,
  );
  for (const { wanted, count, stack } of unmet) console.log(`called ${count} times, not ${wanted}: ${stack}`);
  if (code === 0 && unmet.length > 0) process.exitCode = 1;
  else if (code === 0) console.log('the test ended well');
});

/** @type {(isLeast: boolean) => (callback?: any, wanted?: number) => (...args: any[]) => any} */
const expecting = (isLeast) => (callback, wanted) => {
  if (typeof callback === 'number') [callback, wanted] = [undefined, callback];
  const expectation = { wanted: wanted ?? 1, isLeast, count: 0, stack: new Error().stack };
  expectations.push(expectation);
  /** @this {unknown} @param {unknown[]} args */
  function counted(...args) {
    expectation.count++;
    return callback?.apply(this, args);
  }
  return Object.defineProperties(counted, {
    length: { value: callback?.length ?? 0 },
    name: { value: callback?.name ?? '' },
  });
};
const mustCall = expecting(false);

/** @param {any} value */
function invalidArgTypeHelper(value) {
  if (value === null || value === undefined) return ` Received ${value}`;
  if (typeof value === 'function') return ` Received function ${value.name}`;
  if (typeof value === 'object')
    return ` Received ${value.constructor?.name ? `an instance of ${value.constructor.name}` : inspect(value, { depth: -1 })}`;
  const text = inspect(value);
  return ` Received type ${typeof value} (${text.length > 28 ? `${text.slice(0, 25)}...` : text})`;
}

/** @param {Uint8Array} bytes */
const getArrayBufferViews = ({ buffer, byteOffset, byteLength }) =>
  [Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array]
    .filter((Type) => byteLength % Type.BYTES_PER_ELEMENT === 0)
    .map(
      (Type) =>
        new Type(/** @type {ArrayBuffer} */ (buffer), byteOffset, byteLength / Type.BYTES_PER_ELEMENT),
    );

/** @param {string} name @param {any} [expected] */
function expectWarning(name, expected) {
  const count =
    typeof name === 'string'
      ? Array.isArray(expected?.[0])
        ? expected.length
        : 1
      : Object.values(name).length;
  process.on('warning', expecting(true)(count));
}

module.exports = {
  PIPE: `/tmp/node-test-${process.pid}.sock`,
  allowGlobals() {},
  defaultAutoSelectFamilyAttemptTimeout: 2500,
  enoughTestMem: false,
  expectWarning,
  expectsError: (/** @type {any} */ validator, /** @type {number} */ count) =>
    mustCall((/** @type {unknown} */ error) => {
      assert.throws(() => {
        throw error;
      }, validator);
      return true;
    }, count),
  getArrayBufferViews,
  getBufferSources: (/** @type {Uint8Array} */ bytes) => [
    ...getArrayBufferViews(bytes),
    new Uint8Array(bytes).buffer,
  ],
  hasCrypto: true,
  hasIPv6: true,
  invalidArgTypeHelper,
  isLinux: true,
  localhostIPv4: '127.0.0.1',
  mustCall,
  mustCallAtLeast: expecting(true),
  mustNotCall:
    (message = 'this must not be called') =>
    () =>
      assert.fail(message),
  mustNotMutateObjectDeep: (/** @type {unknown} */ value) => value,
  mustSucceed: (/** @type {Function | undefined} */ callback, /** @type {number} */ count) =>
    mustCall(
      /** @this {unknown} @param {unknown} error @param {unknown[]} args */
      function (error, ...args) {
        assert.ifError(error);
        return callback?.apply(this, args);
      },
      count,
    ),
  platformTimeout: (/** @type {number} */ milliseconds) => milliseconds,
  printSkipMessage() {},
  skipIf32Bits() {},
  skip: () => process.exit(2),
};
