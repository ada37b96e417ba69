// Reasons, and the order of a signal's listeners and its followers.
import { show } from './lib/ruler.mjs';

const controller = new AbortController();
const first = AbortSignal.any([controller.signal]);
controller.signal.addEventListener('abort', () => console.log('source', String(first.aborted)));
const second = AbortSignal.any([first]);
const third = AbortSignal.any([controller.signal]);
for (const [name, signal] of Object.entries({ first, second, third })) signal.onabort = () => console.log(name);
controller.abort();
console.log(String(controller.signal.reason), controller.signal.reason.code);
console.log(String(AbortSignal.abort().reason));
show('negative timeout', () => AbortSignal.timeout(-1));
const timeout = AbortSignal.timeout(1);
setTimeout(() => console.log(String(timeout.reason)), 50);

const target = new EventTarget();
target.addEventListener('ping', () => console.log('bubbling'));
target.addEventListener('ping', () => console.log('capturing'), true);
target.dispatchEvent(new Event('ping'));
