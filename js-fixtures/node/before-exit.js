// `beforeExit` comes again only if its listener gave the loop more to do. A microtask is not enough.
// in: node
let rounds = 0;
process.on('beforeExit', (code) => {
  console.log('beforeExit', ++rounds, code);
  Promise.resolve().then(() => console.log('microtask'));
  process.nextTick(() => console.log('tick'));
  if (rounds < 2) setImmediate(() => console.log('immediate'));
});
process.on('exit', () => {
  console.log('exit');
  Promise.resolve().then(() => console.log('microtask after exit'));
  process.nextTick(() => console.log('tick after exit'));
});
setInterval(() => console.log('never'), 5000).unref();
