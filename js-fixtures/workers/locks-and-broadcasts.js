// A worker's lock holds the page back until the worker is terminated.
// in: chromium,firefox
// quiet: 600
const code = `navigator.locks.request('disk', () => new Promise(() => new BroadcastChannel('news').postMessage('held')));`;
const worker = new Worker(URL.createObjectURL(new Blob([code])));
new BroadcastChannel('news').onmessage = async ({ data }) => {
  console.log(data);
  await navigator.locks.request('disk', { ifAvailable: true }, (lock) => console.log('available:', lock !== null));
  navigator.locks.request('disk', () => console.log('granted'));
  setTimeout(() => {
    console.log('terminate');
    worker.terminate();
  }, 100);
};
