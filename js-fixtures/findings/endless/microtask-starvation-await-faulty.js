// Polling with `await` starves the timer that it polls for.
// in: none
let ready = false;
setTimeout(() => (ready = true), 10);
(async () => {
  while (!ready) await null; // finds: microtask-starvation
})();
