// Fake timers replace `setTimeout` and `Date`, and the platform's own waits go on.
// in: chromium,firefox
// quiet: 500
globalThis.setTimeout = globalThis.queueMicrotask = () => console.log('a fake timer is set');
globalThis.Date = { now: () => console.log('the fake clock is read') };
globalThis.fetch = () => console.log('the fake fetch is called');

new Response('body').text().then((text) => {
  console.log(text, new File([], 'a').lastModified > 0);
  AbortSignal.timeout(5).addEventListener('abort', () => console.log('timed out'));
});
