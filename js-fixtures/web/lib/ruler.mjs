const TICKS = 60;
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Calls `start` in a task of its own, and prints when each `mark` is made, and when the promise it returns settles:
 * at once, after so many turns of the microtask queue, or in a later task.
 */
export async function measure(name, start, wait = 15) {
  await sleep(1);
  let when = 'at once';
  const count = (tick) => {
    when = tick < TICKS ? `tick ${tick}` : 'in a later task';
    if (tick < TICKS) queueMicrotask(() => count(tick + 1));
  };
  const mark = (what) => console.log(`${name}: ${what}, ${when}`);
  queueMicrotask(() => count(1));
  await start(mark)?.then(
    () => mark('fulfilled'),
    (error) => mark(`rejected with ${error?.name ?? error}`),
  );
  await sleep(wait);
}

/** Prints what `compute` returns, or the name of what it throws. */
export function show(name, compute) {
  try {
    console.log(`${name}: ${JSON.stringify(compute())}`);
  } catch (error) {
    console.log(`${name}: throws ${error.name}`);
  }
}

/** Waits, then passes through a message task, so that no timer set next is nested deep enough to be clamped. */
export async function freshTask(ms) {
  await sleep(ms);
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(0);
  await new Promise((resolve) => (port1.onmessage = resolve));
  port1.close();
  await sleep(0);
}

/** Calls `start` in a fresh task, and prints what it notes over the next `wait` milliseconds on one line. */
export async function race(name, start, wait = 60) {
  await freshTask(20);
  const order = [];
  start((text) => void order.push(text));
  await sleep(wait);
  console.log(`${name}: ${order.join(', ')}`);
}
