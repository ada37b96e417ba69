// The script itself spins while a frame waits.
// in: none
requestAnimationFrame(() => console.log('frame'));
const start = Date.now();
while (Date.now() - start < 80); // finds: long-task
