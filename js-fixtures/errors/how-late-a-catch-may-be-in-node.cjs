// In Node a handler is in time after any number of microtasks, but not in a timer.
process.on('unhandledRejection', (reason) => console.log('unhandled:', reason));
process.on('rejectionHandled', () => console.log('handled after all'));

function rejectAndCatch(when, later) {
  const promise = Promise.reject(when);
  later(() => promise.catch(() => console.log('caught', when)));
}

rejectAndCatch('after 0 ms', (attach) => setTimeout(attach, 0));
rejectAndCatch('after 10 microtasks', async (attach) => {
  for (let tick = 0; tick < 10; tick++) await null;
  attach();
});
