// Where `error`, `unhandledrejection` and `rejectionhandled` fall for each kind of callback.
// in: chromium,firefox
// quiet: 500
import { race, sleep } from './lib/ruler.mjs';

let tell;
addEventListener('error', (event) => (event.preventDefault(), tell(`error ${event.message}`)));
addEventListener('unhandledrejection', (event) => (event.preventDefault(), tell(`unhandled ${event.reason?.name ?? event.reason}`)));
addEventListener('rejectionhandled', (event) => tell(`handled ${event.reason}`));
const fail = () => {
  queueMicrotask(() => tell('microtask'));
  throw new RangeError('no');
};
const cases = {
  listener() {
    const target = new EventTarget();
    target.addEventListener('x', fail);
    target.addEventListener('x', () => tell('next listener'));
    tell(target.dispatchEvent(new Event('x')));
  },
  microtask: () => (queueMicrotask(fail), queueMicrotask(() => tell('next'))),
  frame: () => (requestAnimationFrame(fail), requestAnimationFrame(() => tell('next'))),
  idle: () => requestIdleCallback(fail, { timeout: 20 }),
  interval() {
    let count = 0;
    const id = setInterval(() => (++count === 2 && clearInterval(id), fail()), 5);
  },
  message() {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = fail;
    port1.addEventListener('message', () => tell('next listener'));
    port2.postMessage(0);
  },
  postTask: () => scheduler.postTask(fail),
  'aborted postTask': () => scheduler.postTask(fail, { signal: AbortSignal.abort() }),
  'aborted fetch': () => fetch('data:,', { signal: AbortSignal.abort() }),
  'async listener'() {
    const target = new EventTarget();
    target.addEventListener('x', async () => fail());
    target.dispatchEvent(new Event('x'));
    setTimeout(() => tell('timer'));
  },
  reportError() {
    for (const value of [new TypeError('t'), 'text', 7, null, undefined]) reportError(value);
  },
  async 'handled late'() {
    const promise = Promise.reject('late');
    await sleep(20);
    setTimeout(() => tell('before'));
    promise.catch(() => tell('caught'));
    setTimeout(() => tell('after'));
  },
  'finally and all'() {
    Promise.reject('a').finally(() => {});
    Promise.all([Promise.reject('b'), Promise.reject('c')]);
    Promise.race([Promise.resolve(), Promise.reject('d')]);
    Promise.any([Promise.reject('e')]);
  },
  'errored stream'() {
    new ReadableStream({ start: (controller) => controller.error('broken') }).getReader();
  },
};
for (const [name, start] of Object.entries(cases)) await race(name, (note) => void start((tell = note)), 80);
