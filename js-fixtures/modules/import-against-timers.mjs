// A new module arrives after a 0 ms timer; one already loaded still takes a task.
// in: chromium,firefox
// quiet: 500
setTimeout(() => console.log('timer'));
await import('./lib/eager.mjs');

setTimeout(() => console.log('timer before the second import'));
const again = import('./lib/eager.mjs');
setTimeout(() => console.log('timer after the second import'));
await again;
console.log('imported again');
