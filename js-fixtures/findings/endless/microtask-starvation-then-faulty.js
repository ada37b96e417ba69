// Each handler queues the next, so the timer never runs.
// in: none
setTimeout(() => console.log('timer'));
function again() {
  Promise.resolve().then(again); // finds: microtask-starvation
}
again();
