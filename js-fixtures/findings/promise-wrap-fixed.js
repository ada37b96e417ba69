// Wrappers that add something: a deadline, a way to cancel, a queue, a count, a delay.
// in: none
const sleep = (ms, value) => new Promise((resolve) => setTimeout(resolve, ms, value));
const load = () => sleep(10, 'Ada');

new Promise((resolve, reject) => {
  const timer = setTimeout(() => reject(new Error('too slow')), 50);
  load().then(resolve, reject).finally(() => clearTimeout(timer));
});

let cancelled = false;
new Promise((resolve) => {
  load().then((name) => {
    if (!cancelled) resolve(name);
  });
});

const queue = [];
new Promise((resolve, reject) => queue.push(() => load().then(resolve, reject)));
queue.shift()();

new Promise((resolve) => {
  for (const entrant of [load(), load()]) entrant.then(resolve);
});

new Promise((resolve) => load().then((name) => setTimeout(resolve, 10, name)));

const attempt = (task) => new Promise((resolve) => resolve(task()));
attempt(load).then(console.log);
