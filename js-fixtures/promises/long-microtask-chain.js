// Microtasks have no quota: a timer that is due waits for all of them.
let count = 0;
setTimeout(() => console.log('the timer waited for', count, 'microtasks'));

function again() {
  if (++count < 500) queueMicrotask(again);
}
queueMicrotask(again);
