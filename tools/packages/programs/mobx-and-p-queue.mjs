// p-queue starts jobs by priority within a concurrency limit, while MobX reacts to their progress.
// in: chromium
// quiet: 300
import { autorun, flow, observable, reaction, runInAction, when } from 'mobx';
import PQueue from 'p-queue';

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const store = observable({ done: [] });
autorun(() => console.log('autorun', store.done.join()));
reaction(
  () => store.done.length,
  (count) => console.log('delayed reaction', count),
  { delay: 380 },
);
when(() => store.done.length === 2).then(() => console.log('two are done'));
const job = flow(function* (name, ms) {
  console.log('start', name);
  yield sleep(ms);
  runInAction(() => store.done.push(name));
  return name;
});

const queue = new PQueue({ concurrency: 2 });
queue.on('idle', () => console.log('idle'));
for (const [name, ms, priority] of [
  ['a', 30, 0],
  ['b', 160, 0],
  ['c', 200, 0],
  ['d', 30, 1],
]) {
  queue.add(() => job(name, ms), { priority }).then(() => console.log('resolved', name));
}
queue.onEmpty().then(() => console.log('empty'));
console.log('queued', queue.size, queue.pending);
