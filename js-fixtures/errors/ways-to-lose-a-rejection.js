// An executor, an async function and a handler that throw each end as an unhandled rejection, in that order.
// in: chromium,firefox
addEventListener('unhandledrejection', (event) => console.log('unhandled:', event.reason.message));

function fail(where) {
  throw new Error(where);
}

Promise.resolve('a handler')
  .then(fail)
  .then(() => console.log('skipped'));
new Promise(() => fail('an executor'));
(async () => fail('an async function'))();
console.log('script ends');
