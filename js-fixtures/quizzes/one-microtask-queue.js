// `queueMicrotask` and `then` share one queue.
queueMicrotask(() => console.log(1));
Promise.resolve().then(() => console.log(2));
queueMicrotask(() => console.log(3));
Promise.resolve().then(() => console.log(4));
// Output: 1 2 3 4
