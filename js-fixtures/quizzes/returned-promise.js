// Returning a promise from `then` delays the next `then`, so E gets in before D.
const say = (letter) => console.log(letter);

say('A');
setTimeout(say, 0, 'B');
const first = Promise.resolve().then(() => {
  say('C');
  return Promise.resolve('D');
});
first.then(say);
queueMicrotask(() => say('E'));
say('F');
// Output: A F C E D B
