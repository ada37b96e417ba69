// Moving the focus takes a browser long enough that, on an idle page, a frame joins the line before the task ends.
// in: chromium,firefox
// quiet: 400
setTimeout(() => {
  document.body.appendChild(document.createElement('input')).focus();
  requestAnimationFrame(() => console.log('frame'));
  setTimeout(() => console.log('timer'), 0);
}, 200);
