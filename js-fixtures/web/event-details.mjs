// Corners of EventTarget that emulators get wrong.
// quiet: 400
import { race } from './lib/ruler.mjs';

const on = (target, ...listeners) => listeners.forEach((listener) => target.addEventListener('x', listener));
const tried = (note, work) => {
  try {
    note(String(work()));
  } catch (error) {
    note(error.name);
  }
};
const cases = {
  'added and removed during dispatch'(note, target) {
    const second = () => note('second');
    on(target, () => (note('first'), target.removeEventListener('x', second), on(target, () => note('late'))), second);
    target.dispatchEvent(new Event('x'));
  },
  'once, dispatched from itself'(note, target) {
    target.addEventListener('x', () => (note('once'), target.dispatchEvent(new Event('x'))), { once: true });
    on(target, () => note('other'));
    target.dispatchEvent(new Event('x'));
  },
  'microtasks wait for the script'(note, target) {
    on(target, () => (note('one'), queueMicrotask(() => note('microtask'))), () => note('two'));
    target.dispatchEvent(new Event('x'));
    note('returned');
  },
  'async listener'(note, target) {
    on(target, async (event) => (await null, note(`${event.currentTarget} ${event.eventPhase} ${event.target === target}`), event.preventDefault()));
    note(target.dispatchEvent(new Event('x', { cancelable: true })));
  },
  handleEvent(note, target) {
    const listener = { handleEvent: () => note('old') };
    on(target, listener);
    listener.handleEvent = function () {
      note(`new ${this === listener}`);
    };
    target.dispatchEvent(new Event('x'));
  },
  'dispatched twice'(note, target) {
    const event = new CustomEvent('x', { detail: 0, cancelable: true });
    on(target, () => (note(`${event.detail} ${event.defaultPrevented}`), event.preventDefault()));
    note(target.dispatchEvent(event));
    note(target.dispatchEvent(event));
  },
  'signal removes the rest'(note, target) {
    const controller = new AbortController();
    const { signal } = controller;
    target.addEventListener('x', () => (note('first'), controller.abort()), { signal });
    target.addEventListener('x', () => note('second'), { signal });
    target.dispatchEvent(new Event('x'));
  },
  subclass(note) {
    class Store extends EventTarget {
      listeners = 'mine';
    }
    class Change extends Event {
      state = 1;
      constructor() {
        super('x');
      }
    }
    const store = new Store();
    on(store, function (event) {
      note(`${this === store} ${event.state} ${event.isTrusted} ${Object.keys(store)} ${event}`);
    });
    store.dispatchEvent(new Change());
  },
  'bad arguments'(note, target) {
    tried(note, () => target.dispatchEvent({ type: 'x' }));
    tried(note, () => target.dispatchEvent('x'));
    tried(note, () => new Event());
    tried(note, () => new AbortSignal());
  },
  'abort from a script'(note) {
    const controller = new AbortController();
    controller.signal.addEventListener('abort', (event) => (note(`one ${event.isTrusted}`), queueMicrotask(() => note('microtask'))));
    controller.signal.onabort = () => note('two');
    controller.abort();
    controller.abort();
    note('returned');
  },
  'abort from a timeout'(note) {
    const signal = AbortSignal.timeout(5);
    signal.addEventListener('abort', () => (note('one'), queueMicrotask(() => note('microtask'))));
    signal.addEventListener('abort', () => note('two'));
  },
  'port listeners'(note) {
    const { port1, port2 } = new MessageChannel();
    port1.addEventListener('message', () => (note('one'), queueMicrotask(() => note('microtask'))));
    port1.onmessage = () => (note('two'), port1.close());
    port2.postMessage(0);
  },
};
for (const [name, start] of Object.entries(cases)) await race(name, (note) => start(note, new EventTarget()), 30);
