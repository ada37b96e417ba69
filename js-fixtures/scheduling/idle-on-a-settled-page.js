// An idle callback waits for whatever is ready or about to be, but not for a distant timer.
// in: chromium,firefox
// quiet: 600
setTimeout(() => {
  requestIdleCallback(() => console.log('idle'));
  for (const ms of [0, 1, 60]) setTimeout(() => console.log(ms, 'ms'), ms);
}, 300);
