// The code after an `await` is a `then` callback: the order is that of await-plain-value.js.
(() => {
  console.log('A');
  return Promise.resolve(0).then(() => console.log('B'));
})();
Promise.resolve('C').then(console.log);
console.log('D');
// Output: A D B C
