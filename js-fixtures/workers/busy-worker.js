// A worker that is busy doesn't hold up the page.
// in: chromium,firefox
// quiet: 900
const code = `onmessage = () => { for (const end = Date.now() + 600; Date.now() < end; ); postMessage('reply'); };`;
const worker = new Worker(URL.createObjectURL(new Blob([code], { type: 'text/javascript' })));
worker.onmessage = (event) => console.log(event.data);
worker.postMessage(0);
setTimeout(() => console.log('timer'), 300);
