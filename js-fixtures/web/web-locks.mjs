// navigator.locks grants in a later task, first come first served.
// in: chromium,firefox
// quiet: 500
import { race, sleep } from './lib/ruler.mjs';

const hold = (note, label, ms) => async () => (note(`${label} in`), await sleep(ms), note(`${label} out`), label);
await race('queue', (note) => {
  navigator.locks.request('q', hold(note, 'a', 20)).then((value) => note(`${value} released`));
  navigator.locks.request('q', hold(note, 'b', 20));
  queueMicrotask(() => note('microtask'));
}, 200);
await race('shared', (note) => {
  const shared = { mode: 'shared' };
  navigator.locks.request('s', shared, hold(note, 'reader 1', 30));
  navigator.locks.request('s', shared, hold(note, 'reader 2', 60));
  navigator.locks.request('s', hold(note, 'writer', 10));
  navigator.locks.request('s', shared, hold(note, 'reader 3', 10));
}, 250);
await race('not available, aborted, thrown', (note) => {
  navigator.locks.request('n', hold(note, 'holder', 80));
  navigator.locks.request('n', { ifAvailable: true }, (lock) => note(`got ${lock}`));
  navigator.locks.request('n', { signal: AbortSignal.timeout(40) }, () => note('granted')).catch((error) => note(error.name));
  navigator.locks.request('n', ({ name, mode }) => Promise.reject(`${name} ${mode}`)).catch(note);
}, 250);
