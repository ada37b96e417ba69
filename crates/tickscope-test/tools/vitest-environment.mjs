// Sets up one of Vitest's environments in a thread of its own, and describes it.

import { parentPort, workerData } from 'node:worker_threads';
import { describeSurface } from './surface.mjs';

const { url, name, options } = workerData;
const { builtinEnvironments } = await import(url);
await builtinEnvironments[name].setup(globalThis, options);
parentPort?.postMessage(describeSurface(globalThis));
