// An async function in place of the executor, and one that an executor only holds.
// in: none
const sleep = (ms, value) => new Promise((resolve) => setTimeout(resolve, ms, value));

(async () => {
  await sleep(10);
  throw new Error('kept');
})().catch((error) => console.log(error.message));

const queue = [];
new Promise((resolve) => queue.push(async () => resolve(await sleep(20, 'queued')))).then(console.log);
queue.shift()();
