// An unhandled rejection ends the process once the ticks and microtasks are done.
// in: node
process.on('beforeExit', () => console.log('beforeExit'));
process.on('exit', (code) => console.log('exit', code, process.exitCode));
setImmediate(() => console.log('immediate'));
const inTime = Promise.reject(new Error('handled by a tick'));
process.nextTick(() => inTime.catch((error) => console.log(error.message)));
Promise.reject(new Error('never handled'));
queueMicrotask(() => process.nextTick(() => console.log('tick from a microtask')));
