// A listener keeps the process alive. The queue that threw goes on where it stopped.
// in: node
process.on('uncaughtExceptionMonitor', (error) => console.log('monitor', error.code ?? error.message));
process.on('uncaughtException', (error, origin) => console.log('caught', error.code ?? error.message, origin));
const thrower = (message) => () => {
  throw new Error(message);
};
setTimeout(thrower('timer'), 20);
setTimeout(() => console.log('next timer'), 20);
setTimeout(() => setImmediate(thrower('immediate')), 60);
setTimeout(() => queueMicrotask(thrower('microtask')), 100);
setTimeout(() => process.nextTick(thrower('tick')), 140);
setTimeout(() => Promise.reject(new Error('rejection')), 180);
setTimeout(() => Promise.reject('not an error'), 220);
let runs = 0;
setTimeout(() => {
  const interval = setInterval(() => {
    if (++runs === 2) clearInterval(interval);
    throw new Error(`interval ${runs}`);
  }, 5);
}, 260);
throw new Error('main');
