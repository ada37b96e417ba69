// An executor is part of the script; only the `then` callback waits for the timer.
console.log(1);
const answer = new Promise((resolve) => {
  console.log(2);
  setTimeout(() => {
    console.log(4);
    resolve(5);
  });
  console.log(3);
});
answer.then(console.log);
// Output: 1 2 3 4 5
