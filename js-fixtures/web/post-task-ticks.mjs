// When the promises of postTask and yield settle, against the callback's own microtasks.
// in: chromium,firefox
// quiet: 400
import { measure, sleep } from './lib/ruler.mjs';

async function trace(name, finish, options) {
  const order = [];
  const chain = (tick) => tick < 6 && queueMicrotask(() => (order.push(tick), chain(tick + 1)));
  scheduler
    .postTask(() => (chain(1), finish()), options)
    .then(
      () => order.push('fulfilled'),
      () => order.push('rejected'),
    );
  await sleep(30);
  console.log(`${name}: ${order.join(' ')}`);
}
await trace('value', () => 1);
await trace('promise', async () => 1);
await trace('throws', () => {
  throw new Error('no');
});
const own = new AbortController();
await trace('aborts itself', () => own.abort(), { signal: own.signal });
const late = new AbortController();
await trace('aborted by its microtask', () => queueMicrotask(() => late.abort()), { signal: late.signal });
await measure('bad priority', () => scheduler.postTask(() => {}, { priority: 'now' }));
await measure('no callback', () => scheduler.postTask());
await measure('aborted already', () => scheduler.postTask(() => {}, { signal: AbortSignal.abort() }));
await measure('aborted while queued', (mark) => {
  const controller = new TaskController();
  controller.signal.onabort = () => queueMicrotask(() => mark("listener's microtask"));
  const task = scheduler.postTask(() => {}, { signal: controller.signal });
  controller.abort();
  return task;
});
await measure('yield', () => scheduler.yield());
