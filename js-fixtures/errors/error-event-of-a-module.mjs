// A module's microtasks run before its uncaught error is reported.
// in: chromium,firefox
for (const listener of ['first', 'second']) {
  addEventListener('error', () => {
    console.log(listener, 'listener');
    queueMicrotask(() => console.log(listener, "listener's microtask"));
  });
}

queueMicrotask(() => console.log("the module's microtask"));
throw new Error('the module');
