// in: node node26
// An open server keeps the loop alive, so a timer that doesn't still fires.
const server = require('node:net').createServer().listen(0, '127.0.0.1');
setTimeout(() => server.close(() => console.log('closed by the timer')), 50).unref();
setTimeout(() => console.log('never'), 2000).unref();
