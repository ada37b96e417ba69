// A handler added in a 0 ms timer is in time; one added in a 50 ms timer is not.
// in: chromium,firefox
addEventListener('unhandledrejection', (e) => {
  e.preventDefault();
  console.log('unhandled', e.reason);
});
addEventListener('rejectionhandled', (e) => console.log('handled', e.reason));
setTimeout(() => {
  const soon = Promise.reject('soon');
  const late = Promise.reject('late');
  setTimeout(() => {
    console.log('timer 0');
    soon.catch(() => {});
  }, 0);
  setTimeout(() => {
    console.log('timer 50');
    late.catch(() => {});
  }, 50);
}, 60);
