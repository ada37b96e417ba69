// in: chromium,firefox
// On a port that has long been open, a second message is queued only once the first is delivered.
const { port1, port2 } = new MessageChannel();
port1.onmessage = (e) => console.log('message', e.data);
setTimeout(() => {
  port2.postMessage(1);
  setTimeout(() => console.log('timer 1'), 0);
  port2.postMessage(2);
  setTimeout(() => console.log('timer 2'), 0);
}, 80);
