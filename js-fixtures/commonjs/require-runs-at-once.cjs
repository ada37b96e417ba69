// `require` runs a file on the spot, once, and no microtask runs in between.
Promise.resolve().then(() => console.log('main: promise'));
console.log('main: before');
const counter = require('./lib/counter.cjs');
console.log('main: after', counter.next(), require('./lib/counter.cjs').next());

delete require.cache[require.resolve('./lib/counter.cjs')];
console.log('main: afresh', require('./lib/counter.cjs').next());
