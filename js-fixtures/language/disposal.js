// A stack disposes in reverse order, and a later error suppresses an earlier one.
// in: chromium
const stack = new DisposableStack();
stack.use({ [Symbol.dispose]: () => console.log('used') });
stack.adopt('adopted', (value) => { throw new Error(value); });
stack.defer(() => { throw new Error('deferred'); });
try { stack.move().dispose(); } catch (error) { console.log(error.name, error.error.message, error.suppressed.message); }
console.log(stack.disposed);

const later = new AsyncDisposableStack();
later.use({ [Symbol.dispose]: () => console.log('plain') });
later.defer(async () => console.log('async'));
later.disposeAsync().then(() => console.log('disposed'));
Promise.resolve().then(() => console.log(1)).then(() => console.log(2)).then(() => console.log(3));
