// Microtasks run before a frame, and after each of its callbacks.
// in: chromium,firefox
// quiet: 400
for (const name of ['first', 'second']) {
  requestAnimationFrame(() => {
    console.log(name, 'frame callback');
    queueMicrotask(() => console.log('its microtask'));
  });
}
queueMicrotask(() => console.log("the script's microtask"));
