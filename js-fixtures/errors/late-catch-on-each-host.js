// A handler in a 0 ms timer is in time in a browser, and too late in Node.
// quiet: 300
const report = (reason) => console.log('unhandled:', reason);
if (globalThis.process) process.on('unhandledRejection', report).on('rejectionHandled', () => {});
else addEventListener('unhandledrejection', (event) => report(event.reason));

function rejectAndCatch(when, later) {
  const promise = Promise.reject(when);
  later(() => promise.catch(() => console.log('caught', when)));
}

rejectAndCatch('after 0 ms', (attach) => setTimeout(attach, 0));
rejectAndCatch('after 10 microtasks', async (attach) => {
  for (let tick = 0; tick < 10; tick++) await null;
  attach();
});
