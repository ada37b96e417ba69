// After a long task the frame is overdue, and goes ahead of a timer.
// in: chromium,firefox
// quiet: 700
setTimeout(() => {
  setTimeout(() => console.log('timer'), 0);
  requestAnimationFrame(() => console.log('frame'));
  const start = performance.now();
  while (performance.now() - start < 200);
}, 200);
