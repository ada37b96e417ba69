// From inside a frame, the next one is far enough away for a 0 ms timer to go first.
// in: chromium,firefox
// quiet: 600
setTimeout(() => {
  requestAnimationFrame(() => {
    requestAnimationFrame(() => console.log('next frame'));
    setTimeout(() => console.log('timer'));
  });
}, 300);
