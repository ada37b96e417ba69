// Chromium lets a timer of 32 ms or more wait up to 8 ms for shorter ones.
// in: chromium,firefox
// quiet: 600
setTimeout(() => {
  setTimeout(() => console.log('100 ms'), 100);
  setTimeout(() => setTimeout(() => console.log('80 ms, then 20 ms'), 20), 80);
}, 200);
