// At load, a 0 ms timer and the first frame both come before an idle callback, and a 100 ms timer after.
// in: chromium,firefox
// quiet: 400
setTimeout(() => console.log('100 ms'), 100);
requestIdleCallback(() => console.log('idle'));
requestAnimationFrame(() => console.log('frame'));
setTimeout(() => console.log('0 ms'));
