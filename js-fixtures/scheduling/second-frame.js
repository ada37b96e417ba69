// An idle page's first frame comes at once, out of the display's phase, so the second may follow in under 8 ms.
// in: chromium
// quiet: 400
setTimeout(() => {
  requestAnimationFrame(() => {
    setTimeout(() => console.log('timer'), 8);
    requestAnimationFrame(() => console.log('frame'));
  });
}, 209);
