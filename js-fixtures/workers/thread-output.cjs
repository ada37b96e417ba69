// What a Node worker prints goes through the main thread, so it waits while that is busy.
const { Worker } = require('node:worker_threads');

const worker = new Worker(`require('worker_threads').parentPort.postMessage(0); setTimeout(() => console.log('worker'), 50)`, { eval: true });
worker.on('message', () => {
  for (const end = Date.now() + 300; Date.now() < end; );
  console.log('main');
});
