// Unlike a port, the window queues a second message at once.
// in: chromium,firefox
// quiet: 400
addEventListener('message', (event) => console.log('message', event.data));
setTimeout(() => {
  postMessage(1, '*');
  postMessage(2, '*');
  setTimeout(() => console.log('timer'));
}, 200);
