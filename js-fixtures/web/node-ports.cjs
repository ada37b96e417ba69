// A MessagePort on Node is also an emitter, and closing it tells both ends.
const { port1, port2 } = new MessageChannel();
port1.once('message', (value) => console.log('once', value));
port1.on('message', (value) => {
  console.log('on', value);
  process.nextTick(() => console.log('tick after', value));
  if (value === 2) port2.close();
});
port1.addEventListener('message', (event) => console.log('event', event.data));
port1.on('close', () => console.log('closed'));
port2.postMessage(1);
port2.postMessage(2);
