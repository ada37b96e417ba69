// Each timer is a task of its own, with its own microtask checkpoint.
for (const name of ['first', 'second']) {
  setTimeout(() => {
    console.log(name, 'timer');
    queueMicrotask(() => console.log(name, 'microtask'));
  });
}
// Output: first timer, first microtask, second timer, second microtask
