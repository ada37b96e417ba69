// How many microtasks lie between a timer and the code that awaits it.
// in: node
import { setTimeout as sleep, setImmediate as immediate, setInterval as every, scheduler } from 'node:timers/promises';
import { promisify } from 'node:util';

function countTicks(promise, label) {
  let ticks = 0;
  const tick = () => ++ticks < 20 && queueMicrotask(tick);
  const report = (outcome) => console.log(label, ticks, outcome?.name ?? outcome);
  const settled = promise.then(report, report);
  queueMicrotask(tick);
  return settled;
}

console.log(await sleep(5, 'slept'), await immediate('at once'), await scheduler.wait(1), promisify(setTimeout) === sleep);

const controller = new AbortController();
const long = sleep(5000, 'never', { signal: controller.signal });
controller.abort('enough');
await countTicks(long, 'aborted');
await long.catch((error) => console.log(error.code, error.message, error.cause));
await countTicks(sleep(1, 'never', { signal: controller.signal }), 'aborted before');

await immediate();
let seen = 0;
for await (const value of every(20, 'beat')) {
  console.log(value, ++seen);
  if (seen === 1) await sleep(70);
  if (seen === 2) setImmediate(() => console.log('after the missed beats'));
  if (seen === 3) break;
}

const stop = new AbortController();
const beats = every(5000, 'never', { signal: stop.signal });
const next = beats.next();
await immediate();
stop.abort();
await countTicks(next, 'interval aborted');
sleep(5000, 'never', { ref: false }).then(console.log);
