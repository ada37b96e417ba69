// `import()` never runs a module at once, and runs it only once.
// quiet: 400
const loading = import('./lib/eager.mjs');
queueMicrotask(() => console.log("the entry's microtask"));
console.log('import() has returned');

const first = await loading;
console.log('the same module again:', first === (await import('./lib/eager.mjs')));
