// `unhandledrejection` carries the reason and the promise, and `preventDefault` marks it as dealt with.
// in: chromium,firefox
const lost = Promise.reject(new TypeError('no such user'));

addEventListener('unhandledrejection', (event) => {
  console.log('report', event.reason.name, event.promise === lost, typeof event.reason.stack);
  event.preventDefault();
});
addEventListener('unhandledrejection', (event) => console.log('dealt with:', event.defaultPrevented));
