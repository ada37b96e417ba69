// `promisify` adds no microtask; `callbackify` answers from the tick queue.
// in: node
const util = require('node:util');

util.callbackify(async (value) => value)('value', console.log);
util.callbackify(() => Promise.reject(null))((error) => console.log(error.code));
util.promisify((a, done) => done(null, a))('promisified').then(console.log);
util.promisify((done) => done('failed'))().catch(console.log);
Promise.resolve().then(() => console.log('microtask 1')).then(() => console.log('microtask 2'));

console.log(util.format('%s=%d', 'a', 1, [2]), util.inspect('text'), util.inspect({ a: { b: {} } }, false, 0));
console.log(util.inspect({ b: [1], a: 2 }, { compact: false, sorted: true }), util.inspect([1, 'a'], { colors: true }).length);
console.log(util.types.isPromise(Promise.resolve()), util.types.isPromise({ then() {} }), util.types.isAsyncFunction(async () => {}));
