// When a PerformanceObserver hears of marks and measures.
// quiet: 400
import { race } from './lib/ruler.mjs';

const names = (entries) => entries.map((entry) => entry.name).join('+');
const observers = [];
function observe(note, options) {
  for (const old of observers.splice(0)) old.disconnect();
  const observer = new PerformanceObserver((list) => note(`heard ${names(list.getEntries())}`));
  observer.observe(options);
  observers.push(observer);
  return observer;
}

await race('batch', (note) => {
  observe(note, { entryTypes: ['mark', 'measure'] });
  performance.mark('a');
  performance.mark('b');
  queueMicrotask(() => (note('microtask'), performance.mark('c')));
});
await race('buffered', (note) => {
  observe(note, { type: 'mark', buffered: true });
  note('returned');
});
await race('takeRecords', (note) => {
  const observer = observe(note, { type: 'measure' });
  performance.mark('d');
  performance.measure('e', 'd');
  note(`took ${names(observer.takeRecords())}`);
});
await race('disconnect', (note) => {
  const observer = observe(note, { type: 'mark' });
  performance.mark('f');
  observer.disconnect();
});
await race('among other tasks', (note) => {
  observe(note, { type: 'mark' });
  const soon = globalThis.setImmediate ?? setTimeout;
  soon(() => note('before'));
  performance.mark('g');
  soon(() => (note('after'), soon(() => note('nested'))));
});
for (const old of observers) old.disconnect();
