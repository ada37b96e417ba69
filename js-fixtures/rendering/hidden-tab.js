// A hidden tab runs its timers about once a second.
// quiet: 2500
const { log } = console;
document.addEventListener('visibilitychange', () => {
  log(document.visibilityState);
  if (!document.hidden) return;
  setTimeout(() => log('timer of 20 ms'), 20);
  setTimeout(() => log('timer of 0 ms'));
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => log('message');
  port2.postMessage(null);
});
