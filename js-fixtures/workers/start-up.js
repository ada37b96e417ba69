// A worker starts after the page's short timers, and long before a quarter of a second.
// in: chromium,firefox
// quiet: 600
const worker = new Worker(URL.createObjectURL(new Blob([`postMessage('started')`])));
worker.onmessage = ({ data }) => console.log(data);
for (const delay of [0, 1, 250]) setTimeout(() => console.log('timer', delay), delay);
new Worker('lib/absent.js').onerror = (event) => setTimeout(() => console.log(event.constructor.name), 400);
