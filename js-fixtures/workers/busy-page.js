// A worker goes on while the page is busy, and its message waits for the page.
// in: chromium,firefox
// quiet: 900
const code = `postMessage('ready'); setTimeout(() => postMessage(Date.now()), 100);`;
const worker = new Worker(URL.createObjectURL(new Blob([code])));
let freeAt;
worker.onmessage = ({ data }) => {
  if (data !== 'ready') return console.log(data < freeAt - 100 ? 'sent while the page was busy' : 'sent later');
  for (freeAt = Date.now() + 400; Date.now() < freeAt; );
  console.log('the page is free');
};
