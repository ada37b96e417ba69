// At load, Chromium runs a 0 ms timer before the first frame, and Firefox mostly after it.
// in: chromium,firefox
requestAnimationFrame(() => console.log('frame'));
setTimeout(() => console.log('timer'), 0);
