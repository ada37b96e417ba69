// Ways to leave a rejection without a handler, and a handler that comes too late.
// in: none
const sleep = (ms, value) => new Promise((resolve) => setTimeout(resolve, ms, value));

Promise.reject('bare'); // finds: unhandled-rejection

async function parse(text) {
  await sleep(10);
  throw new Error(`bad ${text}`); // finds: unhandled-rejection
}
for (const text of ['a', 'b']) parse(text);

sleep(20)
  .then((user) => user.name()) // finds: unhandled-rejection
  .then(console.log);

const early = Promise.reject(new Error('early')); // finds: unhandled-rejection
setTimeout(() => early.catch(() => console.log('too late')), 50);

new Promise((resolve, reject) => {
  setTimeout(() => reject('no answer'), 60); // finds: unhandled-rejection
});
