// Awaiting a promise that is already fulfilled still lets the caller go first, but no timer.
const ready = Promise.resolve('B');

async function greet() {
  console.log('A');
  console.log(await ready);
}

greet();
setTimeout(() => console.log('timer'));
console.log('C');
// Output: A C B timer
