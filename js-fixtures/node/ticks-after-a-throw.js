// When a callback throws, its ticks and microtasks wait until the next callback of that phase has run.
// in: node
process.on('uncaughtException', (error) => console.log('caught', error));
function fail(name) {
  process.nextTick(() => console.log('tick of', name));
  queueMicrotask(() => console.log('microtask of', name));
  throw name;
}
setImmediate(fail, 'immediate');
setImmediate(() => console.log('next immediate'));
