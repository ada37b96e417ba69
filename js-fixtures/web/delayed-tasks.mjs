// Delayed postTask calls wait apart from one another, and join their priority's queue when they fall due.
// in: chromium
// quiet: 600
import { race } from './lib/ruler.mjs';

const post = (note, label, options) => scheduler.postTask(() => note(label), options);
const busy = (ms) => {
  for (const end = performance.now() + ms; performance.now() < end; );
};

await race('long, short, none', (note) => {
  post(note, 'long', { delay: 60 });
  post(note, 'short', { delay: 20 });
  post(note, 'none');
}, 120);
await race('all overdue', (note) => {
  post(note, 'long', { delay: 30 });
  post(note, 'short', { delay: 10 });
  post(note, 'before');
  busy(50);
  post(note, 'after');
}, 120);
await race('equal delays', (note) => {
  for (const label of 'abc') post(note, label, { delay: 20 });
}, 120);
await race('raised while waiting', (note) => {
  const controller = new TaskController({ priority: 'background' });
  post(note, 'visible', { delay: 10 });
  post(note, 'raised', { delay: 20, signal: controller.signal });
  controller.setPriority('user-blocking');
  busy(50);
}, 120);
