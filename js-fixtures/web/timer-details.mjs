// Corners of timers, frames and idle callbacks that fake clocks get wrong.
// in: chromium,firefox
// quiet: 500
import { race } from './lib/ruler.mjs';

const busy = (ms) => {
  for (const end = performance.now() + ms; performance.now() < end; );
};
const tried = (note, work) => {
  try {
    note(typeof work());
  } catch (error) {
    note(error.name);
  }
};
const cases = {
  'odd delays'(note) {
    for (const delay of [20, '10', -5, NaN, null, Infinity, 0.9, [15], {}, '5px', 2 ** 32 + 25]) setTimeout(() => note(`${delay}`), delay);
  },
  'cleared by a microtask of its neighbour'(note) {
    setTimeout(() => queueMicrotask(() => (note('clears'), clearTimeout(id))), 5);
    const id = setTimeout(() => note('ran'), 5);
  },
  'cleared by its id as text'(note) {
    clearTimeout(`${setTimeout(() => note('ran'))}`);
    clearTimeout(setInterval(() => note('ran')));
    clearTimeout();
    clearInterval(null);
  },
  'receiver of a timer'(note) {
    setTimeout(function (...args) {
      note(`${this === window} ${args.length}`);
    });
  },
  'receiver of a frame'(note) {
    requestAnimationFrame(function (...args) {
      note(`${this === window} ${args.length}`);
    });
  },
  'as a method'(note) {
    tried(note, () => ({ setTimeout }).setTimeout(() => {}));
    tried(note, () => ({ requestAnimationFrame }).requestAnimationFrame(() => {}));
    tried(note, () => ({ queueMicrotask }).queueMicrotask(() => {}));
    tried(note, () => (0, performance.now)());
    tried(note, () => ({ fetch }).fetch('data:,').then(() => note('fetched'), (error) => note(error.name)));
  },
  'not a function'(note) {
    tried(note, () => setTimeout(undefined));
    tried(note, () => setTimeout());
    tried(note, () => queueMicrotask());
    tried(note, () => requestAnimationFrame(null));
    tried(note, () => requestIdleCallback('x'));
  },
  'frame cancelled within its frame'(note) {
    requestAnimationFrame(() => (note('first'), cancelAnimationFrame(id)));
    const id = requestAnimationFrame(() => note('second'));
    requestAnimationFrame((time) => note(`stamp is not ahead: ${time <= performance.now() + 1}`));
  },
  'tasks from a frame'(note) {
    requestAnimationFrame(() => {
      requestAnimationFrame(() => note('next frame'));
      setTimeout(() => note('timer'));
      onmessage = () => note('message');
      postMessage(0);
      scheduler.postTask(() => note('blocking'), { priority: 'user-blocking' });
    });
  },
  'slow interval'(note) {
    let count = 0;
    const id = setInterval(() => {
      note(`tick ${++count}`);
      setTimeout(() => note('zero'));
      if (count === 3) clearInterval(id);
      busy(15);
    }, 5);
  },
  'idle callback cancels the next'(note) {
    requestIdleCallback(() => (note('first'), cancelIdleCallback(id), setTimeout(() => note('timer'))));
    const id = requestIdleCallback(() => note('second'));
    requestIdleCallback(() => note('third'));
  },
  'idle timeouts while busy'(note) {
    requestIdleCallback((deadline) => note(`20 ${deadline.didTimeout} ${deadline.timeRemaining()}`), { timeout: 20 });
    requestIdleCallback((deadline) => note(`5 ${deadline.didTimeout}`), { timeout: 5 });
    setTimeout(() => note('timer 10'), 10);
    busy(40);
  },
  'overdue timer and a message'(note) {
    setTimeout(() => note('timer'), 5);
    busy(12);
    onmessage = () => note('message');
    postMessage(0);
  },
  'overdue abort'(note) {
    const signal = AbortSignal.timeout(5);
    signal.onabort = () => note('abort');
    setTimeout(() => note('timer 2'), 2);
    setTimeout(() => note('timer 9'), 9);
    busy(12);
    note(signal.aborted);
  },
  'short timers overtake other delays in Chromium'(note) {
    AbortSignal.timeout(10).onabort = () => note('abort at 10');
    setTimeout(() => note('timer 15'), 15);
    setTimeout(() => note('timer 25'), 25);
  },
  'what libraries look for'(note) {
    note(`${typeof setImmediate} ${typeof process} ${isSecureContext} ${crossOriginIsolated}`);
  },
};
for (const [name, start] of Object.entries(cases)) await race(name, start, 150);
