// `unhandledrejection` is queued after the checkpoint, so behind tasks that even microtasks queue.
// in: chromium,firefox
// quiet: 400
addEventListener('message', () => console.log('message'));
addEventListener('unhandledrejection', ({ reason }) => {
  console.log('unhandled', reason);
  queueMicrotask(() => console.log('its microtask'));
});
setTimeout(() => {
  Promise.reject(1);
  Promise.reject(2);
  postMessage(0, '*');
  queueMicrotask(() => setTimeout(() => console.log("a microtask's timer")));
}, 200);
