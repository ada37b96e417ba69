// In CommonJS, `nextTick` gets ahead of promises.
setImmediate(console.log, 'setImmediate');
Promise.resolve('promise').then(console.log);
process.nextTick(console.log, 'nextTick');
