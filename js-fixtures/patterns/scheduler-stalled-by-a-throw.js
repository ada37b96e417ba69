// A job that throws before it returns a promise never reaches `catch`, so its slot is never freed.
const backlog = [];
let free = 1;

function dispatch() {
  if (free === 0 || backlog.length === 0) return;
  free--;
  backlog.shift()().then(release).catch(release);
}

function release() {
  free++;
  dispatch();
}

backlog.push(
  () => JSON.parse('{'),
  async () => console.log('the second job runs'),
);
try {
  dispatch();
} catch (error) {
  console.log('dispatch threw a', error.name);
}
dispatch();
setTimeout(() => console.log('free slots:', free, 'waiting jobs:', backlog.length), 30);
