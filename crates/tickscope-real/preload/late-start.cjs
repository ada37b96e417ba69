// Runs first in a worker thread that `spawns.cjs` makes late, and gives it back its environment.

/** @type {[ms: number, options: string | null]} */
const [ms, options] = JSON.parse(process.env.TICKSCOPE_LATE_START ?? '[0, null]');
delete process.env.TICKSCOPE_LATE_START;
if (options === null) delete process.env.NODE_OPTIONS;
else process.env.NODE_OPTIONS = options;
Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
