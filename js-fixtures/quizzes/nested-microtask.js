// A microtask queued by a microtask still runs before the next task.
const say = (letter) => console.log(letter);

say('A');
setTimeout(say, 0, 'B');
Promise.resolve().then(() => {
  say('C');
  Promise.resolve('D').then(say);
});
say('E');
// Output: A E C D B
