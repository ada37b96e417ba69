// Timers with one delay fall due together, so a task that the first one queues comes after them all.
// quiet: 400
const channel = new MessageChannel();
channel.port1.onmessage = () => {
  console.log('message');
  channel.port1.close();
};
setTimeout(() => {
  console.log('first 50 ms timer');
  setTimeout(() => console.log('0 ms timer'), 0);
}, 50);
setTimeout(() => console.log('second 50 ms timer'), 50);
setTimeout(() => {
  console.log('first 150 ms timer');
  channel.port2.postMessage(null);
}, 150);
setTimeout(() => console.log('second 150 ms timer'), 150);
