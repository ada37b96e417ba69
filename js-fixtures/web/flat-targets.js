// A target outside any tree: does a capturing listener go first?
// in: chromium,firefox
for (const [name, target] of Object.entries({ plain: new EventTarget(), window, document })) {
  target.addEventListener('ping', () => console.log(name, 'bubbling'));
  target.addEventListener('ping', () => console.log(name, 'capturing'), true);
  target.addEventListener('stop', (event) => event.stopPropagation(), true);
  target.addEventListener('stop', () => console.log(name, 'heard after stopPropagation'));
  target.dispatchEvent(new Event('ping'));
  target.dispatchEvent(new Event('stop'));
  const stopped = new Event('ping');
  stopped.stopPropagation();
  target.dispatchEvent(stopped);
  console.log(name, 'done');
}
