// A Node worker is online, answers, and exits once nothing listens; an error ends it with code 1.
const { Worker, isMainThread, parentPort, workerData } = require('node:worker_threads');

function watch(worker) {
  for (const type of ['online', 'message', 'exit']) worker.on(type, (value) => console.log(type, value));
  worker.on('error', (error) => console.log('error', error instanceof TypeError, error.message, error.code));
  return new Promise((resolve) => worker.on('exit', resolve));
}

async function main() {
  const worker = new Worker(__filename, { workerData: { base: 40 } });
  worker.postMessage(2);
  await watch(worker);
  await watch(new Worker(`throw Object.assign(new TypeError('bad'), { code: 'E_BAD' })`, { eval: true }));
  await watch(new Worker(`setTimeout(() => process.exit(7), 20); setInterval(() => {}, 5)`, { eval: true }));
  const endless = new Worker(`setInterval(() => {}, 5)`, { eval: true });
  endless.on('online', async () => console.log('terminated', await endless.terminate()));
}

if (isMainThread) main();
else parentPort.once('message', (more) => parentPort.postMessage(workerData.base + more));
