// scheduler.postTask and scheduler.yield among timers, messages and one another.
// in: chromium,firefox
// quiet: 500
import { race } from './lib/ruler.mjs';

const post = (note, label, options) => scheduler.postTask(() => note(label), options);
const busy = (ms) => {
  for (const end = performance.now() + ms; performance.now() < end; );
};
const timers = (note) => setTimeout(() => (note('timer'), setTimeout(() => note('nested timer'))));

for (const priority of ['user-blocking', 'user-visible', 'background']) {
  await race(`${priority}, then a timer`, (note) => (post(note, 'task', { priority }), timers(note)));
  await race(`a timer, then ${priority}`, (note) => (timers(note), post(note, 'task', { priority })));
  await race(`yield in ${priority}`, (note) => {
    scheduler.postTask(async () => {
      timers(note);
      post(note, 'visible');
      post(note, 'blocking', { priority: 'user-blocking' });
      post(note, 'background', { priority: 'background' });
      await scheduler.yield();
      note('resumed');
    }, { priority });
  });
}
await race('yield loop', async (note) => {
  timers(note);
  postMessage(0);
  onmessage = () => note('message');
  for (let slice = 0; slice < 3; slice++) {
    await scheduler.yield();
    note(`slice ${slice}`);
  }
});
await race('yield in a timer', (note) => {
  setTimeout(async () => (note('first'), await scheduler.yield(), note('resumed')));
  setTimeout(() => note('second'));
});
await race('two yielding', (note) => {
  for (const name of 'ab') scheduler.postTask(async () => {
    for (const slice of [1, 2]) (note(name + slice), await scheduler.yield());
  });
});
await race('chain', async (note) => {
  timers(note);
  for (const step of [1, 2, 3]) await post(note, `task ${step}`);
});
await race('delays', (note) => {
  post(note, 'background 10', { priority: 'background', delay: 10 });
  post(note, 'blocking 20', { priority: 'user-blocking', delay: 20 });
  setTimeout(() => note('timer 15'), 15);
  post(note, 'visible 5', { delay: 5 });
  busy(30);
}, 90);
await race('priority changes', (note) => {
  const controller = new TaskController({ priority: 'background' });
  controller.signal.onprioritychange = (event) => note(`from ${event.previousPriority}`);
  post(note, 'visible');
  post(note, 'raised', { signal: controller.signal });
  post(note, 'blocking', { priority: 'user-blocking' });
  controller.setPriority('user-blocking');
});
await race('background and idle', (note) => {
  requestIdleCallback(() => note('idle'));
  post(note, 'background', { priority: 'background' });
}, 150);
