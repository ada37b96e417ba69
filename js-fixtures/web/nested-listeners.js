// Chromium ends a listener that dispatches its own event with a RangeError, long before the stack is full.
// in: chromium
let depth = 0;
addEventListener('error', (event) => event.preventDefault());
addEventListener('again', () => {
  depth++;
  dispatchEvent(new Event('again'));
});
setTimeout(() => {
  dispatchEvent(new Event('again'));
  console.log('nested', depth);
});
