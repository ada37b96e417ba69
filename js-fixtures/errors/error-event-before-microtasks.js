// An uncaught error reaches every `error` listener before any microtask runs, from a script or a timer.
// in: chromium,firefox
for (const listener of ['first', 'second']) {
  addEventListener('error', (event) => {
    console.log(listener, 'listener:', event.error.message);
    queueMicrotask(() => console.log(listener, "listener's microtask"));
  });
}

function fail(where) {
  queueMicrotask(() => console.log('microtask of', where));
  throw new Error(where);
}

setTimeout(fail, 0, 'the timer');
fail('the script');
