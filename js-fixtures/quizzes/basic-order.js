// The script runs to its end, then the microtasks run, and only then a timer.
console.log(1);
setTimeout(() => console.log(2));
Promise.resolve().then(() => console.log(3));
console.log(4);
// Output: 1 4 3 2
