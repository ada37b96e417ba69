// Even `await` of a plain value pauses, and it resumes in the order it paused.
(async () => {
  console.log('A');
  await 0;
  console.log('B');
})();
Promise.resolve('C').then(console.log);
console.log('D');
// Output: A D B C
