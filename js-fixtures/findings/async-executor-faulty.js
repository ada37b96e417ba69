// Async executors: one loses an error, two only could.
// in: none
const sleep = (ms, value) => new Promise((resolve) => setTimeout(resolve, ms, value));

new Promise(async (resolve) => { // finds: async-executor
  await sleep(10);
  throw new Error('lost'); // finds: unhandled-rejection
}).catch(() => console.log('never called'));

new Promise(async function (resolve) { // finds: async-executor
  resolve(await sleep(20));
});

const connect = async (resolve) => resolve(await sleep(30));
new globalThis.Promise(connect); // finds: async-executor
