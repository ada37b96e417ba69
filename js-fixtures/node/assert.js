// What counts as equal, and what a failure says.
// in: node
const assert = require('node:assert');

const cycle = () => {
  const list = [];
  list.push(list);
  return list;
};
const pairs = [
  [1, '1'], [NaN, NaN], [0, -0], [{ a: [1] }, { a: ['1'] }], [[1, , 3], [1, undefined, 3]], [{}, Object.create(null)], [[], {}],
  [new Set([{}, 1]), new Set([1, {}])], [new Map([[1, 2]]), new Map([[1, 3]])], [new Date(1), new Date(2)],
  [new Error('a'), new Error('b')], [Uint8Array.of(1), Int8Array.of(1)], [cycle(), cycle()], [{ a: undefined }, {}],
];
function passes(check) {
  try {
    check();
    return true;
  } catch {
    return false;
  }
}
for (const [a, b] of pairs) {
  console.log(['equal', 'strictEqual', 'deepEqual', 'deepStrictEqual'].map((name) => passes(() => assert[name](a, b))).join());
}

const boom = () => {
  throw new TypeError('boom');
};
for (const expected of [TypeError, RangeError, /boom/, { message: /^b/ }, { name: 'Error' }, (error) => error.message === 'boom']) {
  console.log(passes(() => assert.throws(boom, expected)));
}

for (const check of [
  () => assert.equal(1, 2),
  () => assert.strict.equal(1, '1'),
  () => assert.strictEqual('a longer text', 'one more text'),
  () => assert.deepStrictEqual({ a: 1, b: [1, 2] }, { a: 1, b: [1, 3] }),
  () => assert.deepStrictEqual([1, 2, 3], [1, 2]),
  () => assert.notStrictEqual(1, 1),
  () => assert(0, 'my own message'),
  () => assert.throws(() => {}, TypeError),
  () => assert.doesNotThrow(boom),
  () => assert.match('abc', /x/),
  () => assert.fail(),
]) {
  try {
    check();
  } catch (error) {
    console.log(error instanceof assert.AssertionError, error.operator, String(error));
  }
}

assert.rejects(Promise.reject(new Error('no')), /no/).then(() => console.log('rejects'));
assert.rejects(async () => {}).catch((error) => console.log(error.message));
let chain = Promise.resolve();
for (const tick of [1, 2, 3, 4]) chain = chain.then(() => console.log('tick', tick));
