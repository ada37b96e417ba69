// Firefox runs all ready timers together; Chromium keeps a message in its place between them.
// in: chromium,firefox
// quiet: 400
const { port1, port2 } = new MessageChannel();
port1.onmessage = () => console.log('message');
setTimeout(() => {
  setTimeout(() => console.log('first timer'));
  port2.postMessage(0);
  setTimeout(() => console.log('second timer'));
}, 200);
