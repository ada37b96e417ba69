// A module imports CommonJS by name. The file runs in its turn, and its ticks wait for the promises.
// in: node
import './lib/eager.mjs';
import all, { next, reset } from './lib/passes-on.cjs';
import { createRequire } from 'node:module';

Promise.resolve().then(() => console.log('main: promise'));
console.log('main', next(), typeof reset, all === createRequire(import.meta.url)('./lib/passes-on.cjs'));
