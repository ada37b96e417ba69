// Microtasks inherit a timer's nesting level, so a loop of awaited 0 ms timers is clamped too.
// in: chromium,firefox
// quiet: 400
const { port1, port2 } = new MessageChannel();

async function findClamp() {
  for (let timer = 1; timer < 10; timer++) {
    const { promise, resolve } = Promise.withResolvers();
    let overtaken = false;
    setTimeout(resolve);
    const channel = new MessageChannel();
    channel.port1.onmessage = () => (overtaken = true);
    channel.port2.postMessage(0);
    await promise;
    console.log('timer', timer, overtaken ? 'is clamped' : 'is not clamped');
  }
}

// A message's task starts at nesting level 0.
port1.onmessage = findClamp;
setTimeout(() => port2.postMessage(0), 200);
