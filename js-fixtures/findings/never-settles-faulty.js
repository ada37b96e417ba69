// Waits that nothing can end: a missed branch, a kept lock, a cancelled timer, a past event.
// in: none
function lookUp(key) {
  return new Promise((resolve) => {
    setTimeout(() => {
      if (key === 'known') resolve('found');
    }, 10);
  });
}
async function show(key) {
  console.log(await lookUp(key)); // finds: never-settles
}
(async () => {
  await show('known');
  await show('unknown');
})();

const waiters = [];
let locked = false;
async function withLock(name) {
  if (locked) await new Promise((resolve) => waiters.push(resolve)); // finds: never-settles
  locked = true;
  console.log(name, 'has the lock');
}
withLock('a');
withLock('b');

let timer;
function debounced() {
  clearTimeout(timer);
  return new Promise((resolve) => (timer = setTimeout(resolve, 20)));
}
async function search(text) {
  await debounced(); // finds: never-settles
  console.log('search', text);
}
search('t');
search('ti');

(async () => {
  const server = new EventTarget();
  server.dispatchEvent(new Event('ready'));
  await new Promise((resolve) => server.addEventListener('ready', resolve)); // finds: never-settles
})();

(async () => {
  await Promise.all([lookUp('known'), lookUp('other')]); // finds: never-settles
})();
