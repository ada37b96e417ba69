// Polling that yields to tasks, and a run of microtasks that ends.
// in: none
let ready = false;
setTimeout(() => (ready = true), 25);
(async () => {
  for (let row = 0; row < 20; row++) await null;
  while (!ready) await new Promise((resolve) => setTimeout(resolve, 10));
  console.log('ready');
})();
