// Both are ready when the script ends; the message was queued first.
const { port1, port2 } = new MessageChannel();
port1.onmessage = () => {
  console.log('message');
  port1.close();
};
port2.postMessage(0);
setTimeout(() => console.log('timer'), 0);
