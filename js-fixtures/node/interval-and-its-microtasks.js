// An interval is set again after its callback, but before that callback's ticks and microtasks.
// in: node
let runs = 0;
const interval = setInterval(() => {
  console.log('interval', ++runs);
  if (runs === 2) return clearInterval(interval);
  process.nextTick(() => setTimeout(() => console.log('set by a tick'), 50));
}, 50);
