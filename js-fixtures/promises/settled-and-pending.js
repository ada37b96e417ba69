// `then` queues its callback at once on a settled promise, and only at `resolve` on a pending one.
let open;
const gate = new Promise((resolve) => (open = resolve));

gate.then(() => console.log('subscribed first, queued last'));
Promise.resolve().then(() => console.log('subscribed last, queued first'));
open();
console.log('no callback interrupts the script');
