// On an idle page, a frame comes after the tasks that are waiting, and races those that they queue.
// in: chromium
// quiet: 400
setTimeout(() => {
  setTimeout(() => {
    console.log('timer');
    const details = document.body.appendChild(document.createElement('details'));
    details.ontoggle = () => console.log('toggle');
    details.open = true;
  });
  requestAnimationFrame(() => console.log('frame'));
}, 200);
