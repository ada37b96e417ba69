// Waits that end, lose a race, or belong to a worker that is out of work.
// in: none
const sleep = (ms, value) => new Promise((resolve) => setTimeout(resolve, ms, value));
const silence = () => new Promise(() => {});

async function ask() {
  await silence();
}
const withDeadline = (promise) => Promise.race([promise, sleep(20, 'timed out')]);
withDeadline(ask()).then(console.log);

silence().then(() => console.log('nobody awaits this'));

const jobs = ['a'];
let wake;
async function take() {
  while (jobs.length === 0) await new Promise((resolve) => (wake = resolve));
  return jobs.shift();
}
async function work() {
  while (true) console.log('job', await take());
}
setTimeout(work, 30);
setTimeout(() => {
  jobs.push('b');
  wake();
}, 40);
