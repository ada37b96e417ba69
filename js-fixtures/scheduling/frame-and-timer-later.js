// On an idle page, a frame and a 0 ms timer can come in either order.
// in: chromium,firefox
// quiet: 400
setTimeout(() => {
  requestAnimationFrame(() => console.log('frame'));
  setTimeout(() => console.log('timer'), 0);
}, 200);
