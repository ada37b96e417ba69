// Reading a file takes four trips through the loop, and `stat` one. From the poll phase, immediates come before timers.
// in: node
const fs = require('node:fs');

fs.readFile(__filename, 'utf8', (error, text) => {
  console.log('read', error, text.slice(0, 10));
  setTimeout(() => console.log('timeout'));
  setImmediate(() => console.log('immediate'));
  process.nextTick(() => console.log('tick'));
});
fs.stat(__filename, (error, stats) => console.log('stat', error, stats.isFile()));
setImmediate(() => setImmediate(() => {}));
