// Messages to the window against 0 ms timers.
// in: chromium,firefox
addEventListener('message', (e) => console.log('message', e.data));
setTimeout(() => {
  postMessage(1, '*');
  setTimeout(() => console.log('timer 1'), 0);
  postMessage(2, '*');
  setTimeout(() => console.log('timer 2'), 0);
}, 80);
