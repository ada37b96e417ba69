const N = 10000;
const e = new (require('events'))();
e.setMaxListeners(0);
for (let i = 0; i < N; i++) e.once('x', () => {});
e.emit('x');
