// An async function runs at once as far as its first `await`, and so does the one that it calls.
async function inner() {
  console.log('inner');
}

async function outer() {
  console.log('outer starts');
  await inner();
  console.log('outer ends');
}

setTimeout(() => console.log('timer'));
outer();
new Promise((resolve) => resolve(console.log('executor'))).then(() => console.log('then'));
console.log('script ends');
// Output: outer starts, inner, executor, script ends, outer ends, then, timer
