// An overdue frame goes ahead of every posted task; background tasks go after messages, before idle callbacks.
// in: chromium,firefox
// quiet: 600
addEventListener('message', () => console.log('message'));
setTimeout(() => {
  requestIdleCallback(() => console.log('idle'));
  for (const priority of ['background', 'user-visible', 'user-blocking']) {
    scheduler.postTask(() => console.log(priority), { priority });
  }
  postMessage(0, '*');
  requestAnimationFrame(() => console.log('frame'));
  const start = performance.now();
  while (performance.now() - start < 50);
}, 200);
