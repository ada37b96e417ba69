// Timers are objects: `this` in their callback, numbers on demand, and able to run again.
// in: node
const once = setTimeout(function (...args) {
  console.log('first', this === once, args);
}, 30, 'a', 'b');
clearTimeout(+setTimeout(() => console.log('cleared by number'), 5));
clearTimeout(`${setTimeout(() => console.log('cleared by string'), 5)}`);
clearTimeout(setImmediate(() => console.log('clearTimeout ignores an immediate')));

const cleared = setTimeout(() => console.log('cleared, then refreshed'), 5);
clearInterval(cleared);
cleared.refresh();
setTimeout(() => once.refresh(), 90);

console.log(typeof once, once.hasRef(), once.unref().hasRef(), once.ref().hasRef());
try {
  setTimeout('console.log("a string")');
} catch (error) {
  console.log(error.code, error.message);
}
