// An idle callback that another requests waits for the next idle period; a sibling waits only for ready tasks.
// in: chromium
// quiet: 600
setTimeout(() => {
  requestIdleCallback(() => {
    requestIdleCallback(() => console.log('nested'));
    for (const ms of [0, 20]) setTimeout(() => console.log(ms, 'ms'), ms);
  });
  requestIdleCallback(() => console.log('sibling'));
}, 300);
