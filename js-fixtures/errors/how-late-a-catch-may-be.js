// In a browser a handler is in time after any number of microtasks, and even in a 0 ms timer.
// in: chromium,firefox
// quiet: 300
addEventListener('unhandledrejection', (event) => console.log('unhandled:', event.reason));
addEventListener('rejectionhandled', (event) => console.log('handled after all:', event.reason));

function rejectAndCatch(when, later) {
  const promise = Promise.reject(when);
  later(() => promise.catch(() => console.log('caught', when)));
}

rejectAndCatch('after 100 ms', (attach) => setTimeout(attach, 100));
rejectAndCatch('after 0 ms', (attach) => setTimeout(attach, 0));
rejectAndCatch('after 10 microtasks', async (attach) => {
  for (let tick = 0; tick < 10; tick++) await null;
  attach();
});
