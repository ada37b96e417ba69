// Top-level `await` pauses a module as `await` pauses a function.
setTimeout(() => console.log('timer'));
queueMicrotask(() => console.log('queued before the await'));
await null;
queueMicrotask(() => console.log('queued after the await'));
console.log('module ends');
