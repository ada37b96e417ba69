// Node runs a module inside a microtask, so promises get ahead of `nextTick`.
// in: node
process.nextTick(console.log, 'nextTick');
setImmediate(console.log, 'setImmediate');
Promise.resolve('promise').then(console.log);
